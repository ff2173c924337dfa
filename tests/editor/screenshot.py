"""Takes the manual's picture of the editor: screenshot.py FILE."""

import sys

import page

LAST_IN_SIGHT = "document.querySelector('#tiles > :nth-child(10) canvas')"

with page.browser.served("editor") as address, page.browser.chromium() as tab:
    editor = page.Editor(tab, address, ".")
    editor.load()
    editor.select_section(2)
    tab.wait_for(f"{LAST_IN_SIGHT}.shown && [...document.querySelectorAll('#page canvas')].every((each) => each.shown)")
    editor.settle()
    tab.screenshot(sys.argv[1])
