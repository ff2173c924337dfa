"""Drives headless Chromium over its DevTools pipe, with nothing but the standard library."""

import base64
import contextlib
import json
import os
import select
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 30  # seconds

DESKTOP = {"width": 1280, "height": 800, "deviceScaleFactor": 1, "mobile": False}
PHONE = {"width": 390, "height": 844, "deviceScaleFactor": 3, "mobile": True}
PHONE_ON_ITS_SIDE = {**PHONE, "width": 844, "height": 390}
SMALL_PHONE_ON_ITS_SIDE = {"width": 667, "height": 331, "deviceScaleFactor": 2, "mobile": True}

SOFTWARE_WEBGL = "enable-unsafe-swiftshader"  # a flag for chromium(), which has no GPU


@contextlib.contextmanager
def served(example="web"):
    """Starts an example's page as a user does, and gives its address."""
    command = [ROOT / "examples/run.sh", example, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            line = server.stdout.readline()
            assert line.startswith("Open http://127.0.0.1:"), f"the server said: {line!r}"
            yield line.split()[1]
        finally:
            server.terminate()


@contextlib.contextmanager
def chromium(*more_flags):
    """Gives a Tab. CHROMIUM names the program, if it is not on the PATH."""
    program = os.environ.get("CHROMIUM") or shutil.which("chromium") or "chromium-browser"
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
    flags += " disable-sync remote-debugging-pipe" + (" no-sandbox" if os.geteuid() == 0 else "")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        # The browser reads commands from descriptor 3, and answers on 4.
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", program]
        command += [f"--{flag}" for flag in (*flags.split(), *more_flags)] + [f"--user-data-dir={profile}"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
            try:
                yield Tab(process)
            finally:
                process.terminate()


class Tab:
    def __init__(self, process):
        self.errors = []  # whatever reached the console as an error or a warning
        self._process, self._unread, self._calls, self._session = process, b"", 0, {}
        self._touching = False
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log"):
            self.call(f"{domain}.enable")

    def call(self, method, **params):
        self._calls += 1
        request = {"id": self._calls, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(request).encode() + b"\0")
        while (message := self._read()).get("id") != self._calls:
            self._note(message.get("method"), message.get("params", {}))
        assert "error" not in message, f"{method}: {message['error']}"
        return message["result"]

    def _read(self):
        while b"\0" not in self._unread:
            assert select.select([self._process.stdout], [], [], PATIENCE)[0], "the browser does not answer"
            more = self._process.stdout.read(1 << 20)
            assert more, "the browser has stopped"
            self._unread += more
        message, self._unread = self._unread.split(b"\0", 1)
        return json.loads(message)

    def _note(self, event, params):
        level = params.get("entry", {}).get("level") or params.get("type")
        if event == "Runtime.exceptionThrown" or level in ("error", "warning"):
            self.errors.append(params)

    def value(self, script):
        """The value of a JavaScript expression, once any promise has settled."""
        reply = self.call("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in reply, f"{script}: {reply['result']}"
        return reply["result"].get("value")

    def wait_for(self, script):
        end = time.monotonic() + PATIENCE
        while not self.value(script):
            assert time.monotonic() < end, f"never came true: {script}; console: {self.errors}"
            time.sleep(0.02)

    def open(self, address, device):
        """Loads the page, and waits for its first frame."""
        self.call("Page.navigate", url="about:blank")
        self.call("Emulation.setDeviceMetricsOverride", **device)
        self.call("Emulation.setTouchEmulationEnabled", enabled=device["mobile"], maxTouchPoints=5)
        self.call("Page.navigate", url=address)
        self.wait_for("document.getElementById('notice')?.hidden")

    def box(self, selector):
        return self.value(f"document.querySelector({json.dumps(selector)}).getBoundingClientRect().toJSON()")

    def place(self, selector, across=0.5):
        box = self.box(selector)
        return {"x": box["x"] + 1 + across * (box["width"] - 2), "y": box["y"] + box["height"] / 2}

    def click(self, selector, across=0.5):
        place = self.place(selector, across)
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place)

    def touch(self, *selectors):
        """Lifts any fingers, and then holds one on each element."""
        points = [{**self.place(selector), "id": i} for i, selector in enumerate(selectors)]
        if self._touching:
            self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        if points:
            self.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=points)
        self._touching = bool(points)

    def key(self, code, down):
        self.call("Input.dispatchKeyEvent", type="keyDown" if down else "keyUp", code=code, key=code)

    def screenshot(self, path):
        Path(path).write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
