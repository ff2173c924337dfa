"""Measures how long a change takes to show in the editor, on levels of 20 stages."""

import json
import statistics
import tempfile
import time

import page

# Notes how long it is from each move of the pointer to the end of the frame that shows a new picture.
TIMER = """{
  const request = requestAnimationFrame;
  window.timed = [];
  let moved, drawn;
  addEventListener("pointermove", (event) => { moved = event.timeStamp; }, true);
  const put = CanvasRenderingContext2D.prototype.putImageData;
  CanvasRenderingContext2D.prototype.putImageData = function (...values) {
    drawn ||= this.canvas.id === "screen";
    return put.apply(this, values);
  };
  window.requestAnimationFrame = (frame) => request((now) => {
    drawn = false;
    frame(now);
    if (!drawn || !moved) return;
    const since = moved;
    moved = undefined;
    // A message is handled once the browser has laid out and painted the frame.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => timed.push(performance.now() - since);
    port2.postMessage(0);
  });
}"""


def twenty_stages(sample):
    """The stages of a sample in turn, with a fork after each third."""
    level = json.loads((page.ROOT / f"examples/levels/{sample}.json").read_text())
    stages = []
    for i in range(20):
        sections = json.loads(json.dumps(level["stages"][i % len(level["stages"])]["sections"]))
        for section in sections:
            section.pop("gates", None)
        sections.append({"segments": 100})  # so that each is long enough for a join and a fork
        following = [n for n in {0: [i + 1, i + 2], 1: [i + 2], 2: [i + 1]}[i % 3] if n < 20]
        stages.append({"name": f"stage {i}", "next": [f"stage {n}" for n in following], "sections": sections})
    return {**level, "stages": stages}


def thread_time(tab):
    """The processor time of the page's thread so far, in milliseconds."""
    tab.call("Performance.enable")
    return 1000 * next(
        each["value"] for each in tab.call("Performance.getMetrics")["metrics"] if each["name"] == "ThreadTime"
    )


def drag(editor):
    """Moves the bend's handle to and fro. The moves come at every moment of a frame in turn, as a hand's do."""
    x, y = editor.middle("[data-key=curve]")
    editor.mouse("Pressed", (x, y))
    for i in range(156):
        time.sleep((20 + i % 17) / 1000)
        editor.mouse("Moved", (x + 5 + 5 * abs(i % 20 - 10), y))
    editor.mouse("Released", (x, y))


def measure(editor, sample, screen):
    editor.load({**page.SCREEN, "width": screen[0], "height": screen[1]})
    level = twenty_stages(sample)
    editor.drop(editor.write("twenty.json", level))
    assert not editor.count(".warning"), editor.text(".warning")
    before = thread_time(editor.tab)
    drag(editor)
    editor.wait_until_kept()
    timed = editor.value("timed")
    busy = (thread_time(editor.tab) - before) / len(timed)
    shown = sorted(timed[20:])
    segments = sum(section["segments"] for stage in level["stages"] for section in stage["sections"])
    print(
        f"{sample}, {segments} segments, {len(json.dumps(level)) // 1000} kB, {screen[0]}x{screen[1]}: "
        f"{busy:.1f} ms of processor time for each change; from the move to the painted frame "
        f"{statistics.median(shown):.1f} ms, and {shown[len(shown) * 19 // 20]:.1f} ms for 19 in 20"
    )


with page.browser.served("editor") as address, page.browser.chromium() as tab, tempfile.TemporaryDirectory() as folder:
    tab.call("Page.addScriptToEvaluateOnNewDocument", source=TIMER)
    editor = page.Editor(tab, address, folder)
    for name in ("stages", "night"):
        for size in ((1280, 720), (1920, 1080)):
            measure(editor, name, size)
