"""Plays the racer's page in Chromium, and checks by its pixels that each control does what it says.

With arguments, it runs only the checks whose names have one of them.
"""

import subprocess
import sys

import browser
import check_keys
import check_picture
import check_rules
import check_touch
from player import Player

# The tests read pixels back, and leave the page for a file that names no icon, so Chromium asks for its default one.
CAUSED_BY_THE_TESTS = ("GPU stall due to ReadPixels", "/favicon.ico")


def check_server(player):
    port = player.address.rstrip("/").rsplit(":", 1)[1]
    for option, message in ((port, "choose another with --port"), ("70000", "allowed: 0 to 65535")):
        command = [browser.ROOT / "examples/run.sh", "web", "--port", option]
        result = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
        assert result.returncode == 1 and message in result.stderr, result


def all_checks():
    for module in (check_picture, check_keys, check_touch, check_rules):
        yield from (check for name, check in vars(module).items() if name.startswith("check_"))
    yield check_server


def main():
    checks = [check for check in all_checks() if any(word in check.__name__ for word in sys.argv[1:] or [""])]
    assert checks, "no check has such a name"
    with browser.served() as address, browser.chromium(browser.SOFTWARE_WEBGL) as tab:
        player = Player(tab, address)
        for check in checks:
            check(player)
            errors = [error for error in tab.errors if not any(text in str(error) for text in CAUSED_BY_THE_TESTS)]
            assert not errors, errors
            print(f"ok      {check.__name__.removeprefix('check_').replace('_', ' ')}", flush=True)


if __name__ == "__main__":
    main()
