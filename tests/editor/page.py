"""Works the editor in headless Chromium with real mouse and key events, as a user does."""

import contextlib
import json
import struct
import sys
import time
import zlib
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "web"))
import browser  # noqa: E402

ROOT = browser.ROOT
SCREEN = {"width": 1280, "height": 720, "deviceScaleFactor": 1, "mobile": False}
MODIFIERS = {"Alt": 1, "Ctrl": 2, "Shift": 8}
CODES = {
    "Backspace": 8,
    "Tab": 9,
    "Enter": 13,
    "Escape": 27,
    " ": 32,
    "End": 35,
    "Home": 36,
    "ArrowLeft": 37,
    "ArrowUp": 38,
    "ArrowRight": 39,
    "ArrowDown": 40,
    "Delete": 46,
}

# Reading pixels back is a test's doing, so Chromium's advice about it is not the page's fault.
READ_OFTEN = """{
  const getContext = HTMLCanvasElement.prototype.getContext;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, { ...options, willReadFrequently: true });
  };
}"""


def field(*path):
    """The selector of the form's element for the value at a path in the level."""
    return f"[data-path={json.dumps(json.dumps(path, separators=(',', ':')))}]"


def command(name):
    return f"[data-command={name}]"


class Editor:
    """One tab. It changes the level only through input events, and reads the state from the page's own store."""

    def __init__(self, tab, address, folder):
        self.tab, self.address, self.folder = tab, address, Path(folder)
        tab.call("Page.addScriptToEvaluateOnNewDocument", source=READ_OFTEN)
        tab.call("Emulation.setFocusEmulationEnabled", enabled=True)

    def load(self, screen=SCREEN):
        self.tab.open(self.address, screen)
        self.tab.value("import('./store.js').then(({ state }) => { window.state = state; })")

    def value(self, script):
        """The value of a script, once the page has drawn all that has happened."""
        return self.tab.value(f"new Promise(requestAnimationFrame).then(() => {script})")

    def settle(self):
        self.value("0")

    def level(self):
        return json.loads(self.value("JSON.stringify(state.work.level)"))

    def place(self):
        return self.value("state.place")

    def sections(self):
        return self.level()["stages"][self.place()["stage"]]["sections"]

    def section(self):
        return self.value("state.work.level.stages[state.place.stage].sections[state.place.section]")

    def faults(self):
        return self.value("state.faults.map((fault) => fault.text)")

    def text(self, selector):
        return self.value(
            f"[...document.querySelectorAll({json.dumps(selector)})].map((each) => each.textContent).join('\\n')"
        )

    def count(self, selector):
        return self.value(f"document.querySelectorAll({json.dumps(selector)}).length")

    def has_focus(self, selector):
        return self.value(f"document.activeElement.matches({json.dumps(selector)})")

    def picture(self):
        """A checksum of the picture."""
        pixels = "screen.getContext('2d').getImageData(0, 0, screen.width, screen.height).data.buffer"
        checksum = f"new Uint32Array({pixels}).reduce((sum, pixel) => (Math.imul(sum, 31) + pixel) | 0)"
        return self.value(f"((screen) => {checksum})(document.getElementById('screen'))")

    def middle(self, selector):
        """Scrolls to an element, and gives its middle. It fails if something else lies over that."""
        found = f"document.querySelector({json.dumps(selector)})"
        assert self.value(
            f"({found}?.scrollIntoView({{ block: 'nearest', inline: 'nearest' }}), !!{found})"
        ), f"there is no {selector}"
        place = self.tab.place(selector)
        assert self.tab.value(
            f"{found}.contains(document.elementFromPoint({place['x']}, {place['y']}))"
        ), f"{selector} is covered"
        return place["x"], place["y"]

    def mouse(self, kind, point):
        self.tab.call(
            "Input.dispatchMouseEvent",
            type=f"mouse{kind}",
            x=point[0],
            y=point[1],
            button="left",
            clickCount=1,
            buttons=int(kind != "Released"),
        )

    def click(self, target):
        """Clicks a selector or a point."""
        self.drag(target)

    def drag(self, target, *moves, during=None):
        """Drags from a selector or a point by each of `moves`, which count from there. Calls `during` after each."""
        start = point = self.middle(target) if isinstance(target, str) else target
        self.mouse("Pressed", start)
        for x, y in moves:
            point = start[0] + x, start[1] + y
            self.settle()
            self.mouse("Moved", point)
            if during:
                during()
        self.mouse("Released", point)
        self.settle()

    def key(self, chord, kind):
        *modifiers, key = chord.split("+") if len(chord) > 1 else [chord]
        text = (
            {"Enter": "\r"}.get(key, key if len(key) == 1 else "")
            if kind == "keyDown" and "Ctrl" not in modifiers
            else ""
        )
        self.tab.call(
            "Input.dispatchKeyEvent",
            type=kind,
            key=key,
            text=text,
            modifiers=sum(MODIFIERS[each] for each in modifiers),
            windowsVirtualKeyCode=CODES.get(key, ord(key.upper()) if key.isalnum() and len(key) == 1 else 0),
        )

    def press(self, *chords):
        for chord in chords:
            self.key(chord, "keyDown")
            self.key(chord, "keyUp")
            self.settle()

    def type(self, selector, text):
        """Replaces the text in a box, or in the box of a field."""
        self.click(f"{selector}:is(input), {selector} input[type=text]")
        self.press("Ctrl+a")
        self.tab.call("Input.insertText", text=text)
        self.settle()

    def choose(self, selector, words):
        """Chooses from a menu by typing the start of a choice."""
        self.value(f"document.querySelector({json.dumps(selector)}).focus()")
        self.press(*words)

    def write(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            contents
            if isinstance(contents, bytes)
            else (contents if isinstance(contents, str) else json.dumps(contents)).encode()
        )
        return path

    def _take(self, give):
        """Hands files over, and waits until the work has changed or there is a warning about them."""
        self.value("{ window.before = [state.work, document.querySelector('[data-topic=files]')]; }")
        give()
        self.tab.wait_for(
            "state.work !== before[0] || ![null, before[1]].includes(document.querySelector('[data-topic=files]'))"
        )

    def drop(self, *paths):
        data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
        self._take(
            lambda: [
                self.tab.call("Input.dispatchDragEvent", type=kind, x=600, y=300, data=data)
                for kind in ("dragEnter", "dragOver", "drop")
            ]
        )

    def open_files(self, *paths):
        """Chooses files as the Open button's dialog does."""
        node = self.tab.call("Runtime.evaluate", expression="document.getElementById('file')")["result"]["objectId"]
        self._take(lambda: self.tab.call("DOM.setFileInputFiles", objectId=node, files=[str(path) for path in paths]))

    def save(self, name="save"):
        """Presses a button that saves, and gives the file that arrives, alone in a folder."""
        folder = self.folder / f"saved {len(list(self.folder.glob('saved *')))}"
        folder.mkdir()
        self.tab.call("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(folder))
        self.click(command(name))
        end = time.monotonic() + browser.PATIENCE
        while not (files := [path for path in folder.glob("*.json") if path.stat().st_size]):
            assert time.monotonic() < end, f"nothing was saved: {self.text('.notice')}"
            time.sleep(0.02)
        return files[0]

    def wait_until_kept(self):
        self.settle()
        self.tab.wait_for("document.getElementById('kept').textContent.startsWith('Kept')")

    def dismiss(self):
        while self.count(".notice"):
            self.value("document.querySelector('.notice .tool')?.click()")

    def start(self, level):
        """Opens a level from a file, or a sample by name."""
        if isinstance(level, str):
            self.click(command("levels"))
            self.tab.wait_for("document.getElementById('levels').open")
            self.click(f"#samples [value='{level}']")
        else:
            self.drop(self.write("test.json", {"pseudo3d": 1, **level}))
        assert not self.count(".warning"), self.text(".warning")

    def select_section(self, index):
        self.click(f"#strip > :nth-child({index + 1})")

    def in_picture(self, x, y):
        """A point, from fractions of the picture."""
        box = self.tab.box("#screen")
        return box["x"] + x * box["width"], box["y"] + y * box["height"]

    def find_color(self, color):
        """The middle of the pixels in the picture that are about this colour, on the page; None if there are none."""
        found = self.value(
            f"""((screen) => {{
          const {{ data, width, height }} = screen.getContext('2d').getImageData(0, 0, screen.width, screen.height);
          const hits = [];
          for (let i = 0; i < data.length; i += 4)
            if ({list(color)}.every((part, k) => Math.abs(data[i + k] - part) < 30)) hits.push(i / 4);
          const mean = (of) => hits.reduce((sum, i) => sum + of(i), 0) / hits.length;
          return hits.length > 0 && [mean((i) => i % width) / width, mean((i) => Math.floor(i / width)) / height];
        }})(document.getElementById('screen'))"""
        )
        return self.in_picture(*found) if found else None

    @contextlib.contextmanager
    def another_tab(self):
        """Works in a new tab of the same browser, which is closed afterwards."""
        first = self.tab._session
        target = self.tab.call("Target.createTarget", url="about:blank")
        self.tab._session = {}
        self.tab._session = self.tab.call("Target.attachToTarget", flatten=True, **target)
        try:
            for domain in ("Page", "Runtime", "Log"):
                self.tab.call(f"{domain}.enable")
            yield Editor(self.tab, self.address, self.folder)
        finally:
            self.tab._session = {}
            self.tab.call("Target.closeTarget", **target)
            self.tab._session = first
            self.tab.call("Page.bringToFront")


def road(*sections, **more):
    """A level of one stage."""
    return {"stages": [{"name": "road", "sections": list(sections)}], **more}


def png(*columns, height=8):
    """A picture with a band 8 texels wide for each RGB or RGBA colour."""

    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    row = b"\0" + b"".join(8 * bytes([*color, 255][:4]) for color in columns)
    header = struct.pack(">IIBBBBB", 8 * len(columns), height, 8, 6, 0, 0, 0)
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", header)
        + chunk(b"IDAT", zlib.compress(row * height))
        + chunk(b"IEND", b"")
    )
