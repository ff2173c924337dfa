"""Times the page's work in each frame of a lap, by day and by night, with one canvas pixel to each of the display's."""

import browser

# Takes the page's clock. The page then sees no frame take any time, so it keeps its canvas's size.
CLOCK = """{
  const clock = performance.now.bind(performance);
  performance.now = () => 0;
  window.request = requestAnimationFrame.bind(window);
  let waiting, now = 0;
  window.requestAnimationFrame = (frame) => { waiting = frame; if (now === 0) setTimeout(frame, 0, (now = 1)); };
  window.firstFrame = new Promise((done) => new MutationObserver(() => done(clock()))
    .observe(document, { subtree: true, attributeFilter: ["hidden"] }));
  window.run = (milliseconds) => waiting((now += milliseconds));
}"""


def busy(tab):
    """The milliseconds for which the page's thread has had a processor, to which a busy machine adds little."""
    metrics = tab.call("Performance.getMetrics")["metrics"]
    return next(1000 * metric["value"] for metric in metrics if metric["name"] == "ThreadTime")


def frame_time(tab):
    """Of a 60 Hz frame, a quarter of a second after the last."""
    tab.value("run(233); new Promise((done) => request(() => setTimeout(done)))")  # and let the browser show it
    before = busy(tab)
    tab.value("run(17)")
    return busy(tab) - before


def lap(tab, address, device, night):
    tab.open(address + "?autopilot", device)
    tab.click("#restart")
    if night:
        tab.click("[name=night]")
    return [frame_time(tab) for _ in range(225)]


with browser.served() as address, browser.chromium() as tab:
    tab.call("Page.addScriptToEvaluateOnNewDocument", source=CLOCK)
    tab.call("Performance.enable")
    for device in (browser.DESKTOP, browser.PHONE):
        for night in (False, True):
            # Each frame's lesser time in two laps.
            times = sorted(map(min, zip(*(lap(tab, address, device, night) for _ in range(2)))))
            size = tab.value("['width', 'height'].map((side) => document.getElementById('screen')[side]).join('x')")
            print(f"{size:>9} {'night' if night else 'day':5}  median {times[len(times) // 2]:4.1f} ms", end="")
            print(f"  worst {times[-1]:4.1f} ms  first frame after {tab.value('firstFrame'):.0f} ms", flush=True)
