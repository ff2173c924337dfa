"""Plays the racer's page in a browser.Tab, with a keyboard, a mouse and fingers, on the clock of clock.js."""

import contextlib
import json
from pathlib import Path

import browser

# The browser's own controls answer only to keys that have these numbers.
KEY_NUMBERS = {"Tab": 9, "Enter": 13, "Escape": 27, "Space": 32}
KEY_NUMBERS |= {"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}
KEY_TEXTS = {"Enter": "\r", "Space": " "}

SMALL_WINDOW = {**browser.DESKTOP, "width": 700, "height": 500}


class Player:
    def __init__(self, tab, address):
        self.tab, self.address = tab, address
        self._fingers = {}
        tab.call("Page.addScriptToEvaluateOnNewDocument", source=Path(__file__).with_name("clock.js").read_text())

    @contextlib.contextmanager
    def first_running(self, script):
        """Pages that are opened meanwhile run this before their own scripts."""
        added = self.tab.call("Page.addScriptToEvaluateOnNewDocument", source=script)
        yield
        self.tab.call("Page.removeScriptToEvaluateOnNewDocument", **added)

    def visit(self, device, query=""):
        """Loads the page as if for the first time, and waits only for its HTML."""
        self.tab.call("Storage.clearDataForOrigin", origin=self.address.rstrip("/"), storageTypes="local_storage")
        self.tab.call("Emulation.setDeviceMetricsOverride", **device)
        self.tab.call("Emulation.setTouchEmulationEnabled", enabled=device["mobile"], maxTouchPoints=5)
        self._load(self.address + query)

    def open(self, device, query=""):
        """The same, and waits for all its art."""
        self.visit(device, query)
        self.wait_for_art()

    def reload(self):
        self._load(self.tab.value("location.href"))
        self.wait_for_art()

    def _load(self, address):
        """Tab.open() goes by way of a blank page, after which Chromium loses touches if it has had any before."""
        self.tab.value("window.old = true")
        self.tab.call("Page.navigate", url=address)
        self.tab.wait_for("!window.old && document.readyState !== 'loading'")

    def wait_for_first_frame(self):
        self.tab.wait_for("document.getElementById('notice')?.hidden")

    def wait_for_art(self):
        """Two pictures can be compared only after this."""
        self.wait_for_first_frame()
        self.glance()
        self.tab.wait_for(f"probe.uploads >= {len(self.sheets())}")
        self.glance()

    def sheets(self):
        return self.tab.value("fetch('art/sheets.json').then((response) => response.json())")

    def field(self, selector, name):
        return self.tab.value(f"document.querySelector({json.dumps(selector)}).{name}")

    # Time, and the picture

    def wait(self, seconds):
        self.tab.value(f"probe.run({round(4 * seconds)}, 250)")

    def glance(self):
        """A frame in which no time passes."""
        self.tab.value("probe.run(1, 0)")

    def phase(self):
        self.glance()
        return self.tab.value("document.body.dataset.phase")

    def look(self):
        """Draws the picture that colors() reads, and gives its checksum."""
        return self.tab.value("probe.look()")

    def size(self):
        return self.tab.value("[probe.picture.width, probe.picture.height]")

    def colors(self, pixels):
        return self.tab.value(f"{json.dumps(list(pixels))}.map(([x, y]) => probe.color(x, y))")

    def sky(self):
        """How bright it is."""
        return sum(self.colors([(0.3 * self.size()[0], 1)])[0])

    def grass(self, side):
        """Its fraction of that half of a row which crosses the road just ahead of the car."""
        width, height = self.size()
        row = [(width * (0.5 + (i / 25 if side == "right" else -i / 25)), 0.66 * height) for i in range(1, 13)]
        return sum(green > max(red, blue) + 30 for red, green, blue in self.colors(row)) / len(row)

    def unit(self):
        """The pixels in one unit of the HUD's layout."""
        width, height = self.size()
        return min(height / 100, width / 112)

    def is_moving(self):
        """Whether the speedometer's third light is on, as it is above 30 km/h."""
        self.look()
        (width, height), unit = self.size(), self.unit()
        red, green, _ = self.colors([(width - 27.8 * unit, height - 14.4 * unit)])[0]
        return min(red, green) > 220

    def line_up(self):
        """Starts a new race, and waits for the green light."""
        self.press("KeyR")
        self.wait(3)

    # The keyboard and the mouse

    def key(self, code, down, repeat=False):
        text = KEY_TEXTS.get(code, "")
        kind = "keyUp" if not down else "keyDown" if text else "rawKeyDown"
        names = {"code": code, "key": " " if code == "Space" else code, "text": text if down else ""}
        number = KEY_NUMBERS.get(code) or ord(code[-1])
        self.tab.call("Input.dispatchKeyEvent", type=kind, windowsVirtualKeyCode=number, autoRepeat=repeat, **names)

    def press(self, code):
        self.key(code, True)
        self.key(code, False)

    def tab_to(self, selector):
        for _ in range(12):
            self.press("Tab")
            if self.tab.value(f"document.activeElement.matches({json.dumps(selector)})"):
                return
        raise AssertionError(f"Tab does not reach {selector}")

    def mouse(self, kind, place, button="left"):
        self.tab.call("Input.dispatchMouseEvent", type=f"mouse{kind}", button=button, clickCount=1, **place)

    # Fingers, each with a number

    def put(self, places):
        """Puts down or moves the finger of each number."""
        kind = "touchMove" if places.keys() <= self._fingers.keys() else "touchStart"
        self._fingers |= {number: {**place, "id": number} for number, place in places.items()}
        self.tab.call("Input.dispatchTouchEvent", type=kind, touchPoints=list(self._fingers.values()))
        self._settle()

    def lift(self, *numbers):
        if numbers:
            points = [self._fingers.pop(number) for number in numbers]
            self.tab.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=points)
            self._settle()

    def tap(self, selector, across=0.5):
        self.put({9: self.tab.place(selector, across)})
        self.lift(9)

    def _settle(self):
        """The browser hands some touches to the page only with its next real frame."""
        self.tab.value("new Promise((done) => probe.requestFrame(() => setTimeout(done)))")
