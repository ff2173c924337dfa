"""Times the page's work in each frame of a lap, by day and by night, with one canvas pixel to each of the display's."""

import browser

# Runs the page's own frames, a fifth of a second apart, and hides the times from it so that it keeps its resolution.
CLOCK = """{
  const clock = performance.now.bind(performance);
  performance.now = () => 0;
  let waiting, now = 0;
  window.requestAnimationFrame = (frame) => { waiting = frame; if (now === 0) setTimeout(frame, 0, (now = 1)); };
  window.firstFrame = new Promise((done) => new MutationObserver(() => done(clock()))
    .observe(document, { subtree: true, attributeFilter: ["hidden"] }));
  window.lap = () => Array.from({ length: 270 }, () => {
    const began = clock();
    waiting((now += 200));
    return clock() - began;
  });
}"""


def lap(tab, address, device, night):
    tab.open(address, device)
    if night:
        tab.click("[name=night]")
    return tab.value("lap()")


with browser.served() as address, browser.chromium() as tab:
    tab.call("Page.addScriptToEvaluateOnNewDocument", source=CLOCK)
    for device in (browser.DESKTOP, browser.PHONE):
        for night in (False, True):
            # Each frame's least of three laps, as other programs can only add to it.
            times = sorted(map(min, zip(*(lap(tab, address, device, night)[1:] for _ in range(3)))))
            size = tab.value("['width', 'height'].map((side) => document.getElementById('screen')[side]).join('x')")
            print(f"{size:>9} {'night' if night else 'day':5}  median {times[len(times) // 2]:4.1f} ms", end="")
            print(f"  worst {times[-1]:4.1f} ms  first frame after {tab.value('firstFrame'):.0f} ms", flush=True)
