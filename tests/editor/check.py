"""Runs the editor's checks in one browser: check.py RENDER [NAME...], where RENDER is the example of that name."""

import sys
import tempfile
import traceback

import files
import forms
import keeping
import page
import shaping

CHECKS = [
    check
    for module in (shaping, forms, files, keeping)
    for name, check in vars(module).items()
    if name.startswith("check_")
]


def passes(check, editor):
    """A check that fails leaves a screenshot beside the program."""
    try:
        check(editor)
        editor.dismiss()
        assert not editor.tab.errors, f"the console has {editor.tab.errors}"
        return True
    except Exception:
        traceback.print_exc()
        editor.tab.screenshot(f"{files.RENDER}_{check.__name__}.png")
        editor.tab.errors.clear()
        editor.press("Escape", "Escape")
        return False


def main():
    files.RENDER, *names = sys.argv[1:]
    chosen = [check for check in CHECKS if not names or check.__name__.removeprefix("check_") in names]
    failed = 0
    with page.browser.served("editor") as address, page.browser.chromium() as tab, tempfile.TemporaryDirectory() as folder:
        editor = page.Editor(tab, address, folder)
        editor.load()
        for check in chosen:
            passed = passes(check, editor)
            failed += not passed
            print("ok     " if passed else "FAILED ", check.__doc__, flush=True)
    print(f"editor: {len(chosen) - failed} passed, {failed} failed")
    return 1 if failed or not chosen else 0


if __name__ == "__main__":
    sys.exit(main())
