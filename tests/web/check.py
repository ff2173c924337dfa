"""Plays the racer's page in Chromium, and checks by its pixels that each control does what it says."""

import subprocess
import time

import browser

SCREEN = "document.getElementById('screen')"
PIXELS = f"{SCREEN}.getContext('2d').getImageData"

# Takes the page's clock, so that a test decides how much time passes, and a busy machine changes nothing.
# run(n) draws n frames of a quarter of a second each. Until it is first called, the page runs freely.
CLOCK = """{
  const request = requestAnimationFrame;
  let waiting, now, taken = false;
  window.requestAnimationFrame = (frame) => {
    waiting = frame;
    window.firstWidth ??= document.getElementById("screen").width;
    if (firstWidth === 300) firstWidth = undefined; // a canvas before its first frame
    if (!taken) request((time) => taken || frame((now = time)));
  };
  window.run = (frames) => {
    taken = true;
    performance.now = () => 0; // so that the page sees no reason to change the canvas's size
    for (let i = 0; i < frames; ++i) waiting((now += 250));
  };
  // Reading pixels back is this test's doing, so Chromium's advice about it is not the page's fault.
  const getContext = HTMLCanvasElement.prototype.getContext;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, { ...options, willReadFrequently: true });
  };
}"""


def picture(tab):
    """A checksum of the canvas."""
    words = f"new Uint32Array({PIXELS}(0, 0, {SCREEN}.width, {SCREEN}.height).data.buffer)"
    return tab.value(f"{words}.reduce((sum, pixel) => (Math.imul(sum, 31) + pixel) | 0)")


def after(tab, seconds):
    tab.value(f"run({round(4 * seconds)})")
    return picture(tab)


def color(tab, x, y):
    return tab.value(f"[...{PIXELS}({x} * {SCREEN}.width, {y} * {SCREEN}.height, 1, 1).data.slice(0, 3)]")


def grass(tab, side):
    """Its share of that half of a row which crosses the road just ahead of the car."""
    columns = [0.5 + (i / 25 if side == "right" else -i / 25) for i in range(1, 13)]
    return sum(green > max(red, blue) + 30 for red, green, blue in (color(tab, x, 0.66) for x in columns)) / 12


def check_layout(tab, device):
    assert tab.value("[innerWidth, document.documentElement.scrollWidth]") == [device["width"]] * 2, "it is too wide"
    assert tab.value("document.documentElement.scrollHeight") <= device["height"], "it is too tall"
    assert tab.value("firstWidth") == round(tab.box("#screen")["width"] * device["deviceScaleFactor"]), "it is not sharp"
    for action in ("left", "right", "throttle", "brake", "boost"):
        box = tab.box(f"[data-action={action}]")
        assert (min(box["width"], box["height"]) >= 44) == device["mobile"], f"the {action} button is {box}"


def check_settings(tab):
    first = picture(tab)
    time.sleep(0.3)
    assert picture(tab) != first, "the road does not move by itself"
    after(tab, 1)  # into the first bend
    tab.click("[name=speed]", 0)
    frozen = after(tab, 0.25)
    assert after(tab, 0.5) == frozen, "the road moves at speed 0"

    seen = {frozen}
    for name, across in (("curve", 0), ("curve", 1), ("hills", 0.5), ("night", 0.5)):
        sky = sum(color(tab, 0.5, 0.01))
        tab.click(f"[name={name}]", across)
        assert (now := after(tab, 0.25)) not in seen, f"{name} does not change the picture"
        seen.add(now)
    assert sum(color(tab, 0.5, 0.01)) < sky / 2, "the night is not dark"
    for name in ("curve", "hills", "night"):
        tab.click(f"[name={name}]")
    assert after(tab, 0.25) == frozen, "the settings do not bring the picture back"
    tab.click("[name=speed]")


def check_driving(tab, device):
    keys = {"left": "ArrowLeft", "right": "ArrowRight", "throttle": "ArrowUp", "brake": "ArrowDown", "boost": "Space"}

    def hold(*actions):
        if device["mobile"]:
            return tab.touch(*(f"[data-action={action}]" for action in actions))
        for action, code in keys.items():
            tab.key(code, action in actions)

    def drive(seconds, *actions):
        """From a standstill on a new grid; gives the picture."""
        tab.click("#restart")
        tab.wait_for("document.activeElement === document.body")
        after(tab, 3)
        hold(*actions)
        return after(tab, seconds)

    tab.wait_for("document.activeElement === document.body")
    hold("throttle")
    after(tab, 0.25)
    assert tab.value("document.body.dataset.phase") == "racing", "a control does not take over from the autopilot"
    for side, other in (("left", "right"), ("right", "left")):
        drive(2, "throttle", side)
        assert grass(tab, side) > 0.3 and grass(tab, other) == 0, f"steering {side} does not reach the verge"
    pedals = [(), ("throttle",), ("brake",), ("boost",)]
    assert len({drive(0.5, *actions) for actions in pedals}) == len(pedals), "a pedal does nothing"
    hold()


def check_server(address):
    port = address.rstrip("/").rsplit(":", 1)[1]
    for option, message in ((port, "choose another with --port"), ("70000", "allowed: 0 to 65535")):
        command = [browser.ROOT / "examples/run.sh", "web", "--port", option]
        result = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
        assert result.returncode == 1 and message in result.stderr, result


def main():
    with browser.served() as address, browser.chromium() as tab:
        tab.call("Page.addScriptToEvaluateOnNewDocument", source=CLOCK)
        for device in (browser.DESKTOP, browser.PHONE, browser.PHONE_ON_ITS_SIDE):
            tab.open(address, device)
            check_layout(tab, device)
            if device is not browser.PHONE_ON_ITS_SIDE:
                check_settings(tab)
                check_driving(tab, device)
            assert not tab.errors, tab.errors
            print(f"ok      {device['width']}x{device['height']}", flush=True)
        check_server(address)


if __name__ == "__main__":
    main()
