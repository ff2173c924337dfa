"""Times the racer's page: its first frame, and its work in each frame of a lap by day and by night."""

import statistics
import time
from pathlib import Path

import browser
from player import Player

DEVICES = (browser.DESKTOP, browser.PHONE)

SHEET_COUNT = "fetch('art/sheets.json').then((response) => response.json()).then((sheets) => sheets.length)"


def first_visit(tab, address, device):
    """With nothing in the browser's cache."""
    tab.call("Page.navigate", url="about:blank")
    tab.call("Network.clearBrowserCache")
    tab.call("Emulation.setDeviceMetricsOverride", **device)
    time.sleep(1)  # for the browser to finish with the last visit
    tab.call("Page.navigate", url=address)
    times = tab.value("firstFrame")
    tab.wait_for(f"uploadTimes.length === {tab.value(SHEET_COUNT)}")
    return {**times, "art": tab.value("uploadTimes.at(-1)")}


def print_first_frames(tab, address):
    tab.call("Page.addScriptToEvaluateOnNewDocument", source=Path(__file__).with_name("first_frame.js").read_text())
    for device in DEVICES:
        visits = [first_visit(tab, address, device) for _ in range(7)]
        middle = {name: statistics.median(visit[name] for visit in visits) for name in visits[0]}
        print(f"{device['width']}x{device['height']}: first frame sent after {middle['sent']:.0f} ms", end="")
        print(f", drawn after {middle['drawn']:.0f} ms (worst {max(visit['drawn'] for visit in visits):.0f})", end="")
        print(f" and {middle['bytes'] / 1e6:.1f} MB; all the art after {middle['art']:.0f} ms", flush=True)


def busy(tab):
    """The milliseconds for which the page's thread has had a processor, to which a busy machine adds little."""
    metrics = tab.call("Performance.getMetrics")["metrics"]
    return next(1000 * metric["value"] for metric in metrics if metric["name"] == "ThreadTime")


def frame_time(tab):
    """Of a 60 Hz frame, half a second after the last. Drawing is the work of another process, and is left out."""
    tab.value("probe.drawing = false; probe.run(2, 242)")
    before = busy(tab)
    tab.value("probe.drawing = true; probe.run(1, 16)")
    taken = busy(tab) - before
    tab.value("probe.gl.readPixels(0, 0, 1, 1, probe.gl.RGBA, probe.gl.UNSIGNED_BYTE, new Uint8Array(4))")
    return taken


def lap(player, device, night):
    player.open(device, "?autopilot")
    player.press("KeyR")
    if night:
        player.press("KeyN")
    return [frame_time(player.tab) for _ in range(112)]


def print_laps(player):
    player.tab.call("Performance.enable")
    for device in DEVICES:
        for night in (False, True):
            # Each frame's lesser time in two laps.
            times = list(map(min, lap(player, device, night), lap(player, device, night)))
            size = "x".join(str(player.field("#screen", side)) for side in ("width", "height"))
            print(f"{size:>9} {'night' if night else 'day':5}  median {statistics.median(times):4.1f} ms", end="")
            print(f"  worst {max(times):4.1f} ms", flush=True)


def main():
    with browser.served() as address:
        with browser.chromium(browser.SOFTWARE_WEBGL) as tab:
            print_first_frames(tab, address)
        with browser.chromium(browser.SOFTWARE_WEBGL) as tab:
            print_laps(Player(tab, address))


if __name__ == "__main__":
    main()
