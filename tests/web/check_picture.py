"""The layout, the art and WebGL."""

import itertools

import browser
from player import SMALL_WINDOW

ACTIONS = ("left", "right", "throttle", "brake", "boost")

SHOWN_PARTS = """[...document.querySelectorAll("h1, button, label, #keys span, #stage")]
  .map((part) => ({ name: part.id || part.innerText || part.ariaLabel, ...part.getBoundingClientRect().toJSON(),
                    spills: part.scrollWidth > part.clientWidth + 4 }))
  .filter((part) => part.width > 0)"""

# The vertices of a frame, as x and y.
CORNERS = """async (...viewport) => {
  const { arrayAt } = await import("./memory.js");
  const numbers = arrayAt(probe.module, probe.module.paint(...viewport), Float32Array);
  return Array.from({ length: numbers.length / 5 }, (_, i) => [numbers[5 * i], numbers[5 * i + 1]]);
}"""

# Sheets other than the preview fail until window.online is set.
ONLY_THE_PREVIEW = """{
  const original = fetch;
  window.refused = 0;
  const fails = (file) => /[1-9]\\d*\\.png/.test(file) && !window.online;
  window.fetch = (file) => (fails(file) ? Promise.reject(++refused) : original(file));
}"""


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return across > 0.5 and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > 0.5


def resize(player, device):
    player.tab.call("Emulation.setDeviceMetricsOverride", **device)
    player.tab.wait_for(f"innerWidth === {device['width']} && devicePixelRatio === {device['deviceScaleFactor']}")
    player.glance()


def assert_all_fits(player, device):
    parts = player.tab.value(SHOWN_PARTS)
    for part in parts:
        inside = min(part["left"], part["top"], device["width"] - part["right"], device["height"] - part["bottom"]) >= 0
        assert inside and not part["spills"], f"{part} does not fit {device}"
    for one, other in itertools.combinations(parts, 2):
        assert not overlap(one, other), f"{one['name']} is over {other['name']} on {device}"
    screen = player.tab.box("#screen")
    assert screen["height"] > 0.45 * device["height"], f"the picture is small on {device}"
    for side in ("width", "height"):
        assert abs(player.field("#screen", side) - screen[side] * device["deviceScaleFactor"]) <= 0.5, "it is not sharp"


def check_everything_fits_a_phone(player):
    player.open(browser.PHONE)
    narrow = {**browser.PHONE, "width": 320, "height": 640}
    for device in (browser.PHONE, narrow, browser.PHONE_ON_ITS_SIDE, browser.SMALL_PHONE_ON_ITS_SIDE):
        resize(player, device)
        assert_all_fits(player, device)
        for action in ACTIONS:
            box = player.tab.box(f"[data-action={action}]")
            assert min(box["width"], box["height"]) >= 44, f"the {action} button is {box}"


def check_a_window_of_any_size_shows_the_keys(player):
    player.open(browser.DESKTOP)
    for width, height in ((1280, 800), (800, 620), (759, 600), (667, 331), (400, 700)):
        device = {**browser.DESKTOP, "width": width, "height": height}
        resize(player, device)
        assert_all_fits(player, device)
        shown = " ".join(part["name"] for part in player.tab.value(SHOWN_PARTS))
        for word in ("steer", "accelerate", "brake", "reverse", "boost", "pause", "restart"):
            assert word in shown, f"the key for '{word}' is not shown at {width}x{height}"
        assert player.tab.box("#pad")["width"] == 0


def check_a_frame_keeps_to_its_viewport(player):
    """Elsewhere on the Painter, each shape is the same but for its place."""
    player.open(SMALL_WINDOW)

    def assert_moves_whole():
        for width, height, x, y in ((400, 120, 64, 512), (150, 300, -256, 32)):
            home, moved = (player.tab.value(f"({CORNERS})({width}, {height}, {at})") for at in ("0, 0", f"{x}, {y}"))
            assert all(x <= a <= x + width and y <= b <= y + height for a, b in moved), "it paints outside"
            # The HUD and the effects come last. Rounding may change how the road before them is cut up.
            last = zip(home[-300:], moved[-300:], strict=True)
            assert all(abs(a + x - c) <= 1 and abs(b + y - d) <= 1 for (a, b), (c, d) in last), "the HUD stays behind"

    assert_moves_whole()
    player.line_up()
    player.key("Space", True)
    player.wait(1.5)
    assert_moves_whole()
    player.key("Space", False)
    player.press("KeyP")
    assert player.phase() == "paused"
    assert_moves_whole()


def check_the_game_runs_on_the_preview_until_the_art_comes(player):
    with player.first_running(ONLY_THE_PREVIEW):
        player.visit(SMALL_WINDOW)
    player.wait_for_first_frame()
    player.look()
    width, height = player.size()
    grid = list(itertools.product(range(0, width, 9), range(0, height, 9)))
    rough = player.colors(grid)
    player.tab.wait_for("refused > 0")
    assert player.tab.value("window.online = true, probe.uploads") == 1
    player.wait_for_art()
    player.look()
    errors = [max(abs(a - b) for a, b in zip(*pair)) for pair in zip(rough, player.colors(grid))]
    assert max(errors) > 0, "the full-size art is not used"
    assert sum(error > 60 for error in errors) < 0.03 * len(errors), "the preview shows another picture"

    preview, *others = sheets = player.sheets()
    assert {id for id, *_ in preview["regions"]} == {id for sheet in others for id, *_ in sheet["regions"]}
    assert all(max(sheet["sheet"][1:3]) <= 4096 for sheet in sheets)


def check_the_right_half_of_a_sheet_is_its_silhouette(player):
    player.open(SMALL_WINDOW)
    player.glance()

    def draw_preview(first_u):
        """Over black, tinted green."""
        return player.tab.value(f"""{{
          const {{ gl }} = probe, [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
          const corners = [[0, 0], [0, 1], [1, 1], [0, 0], [1, 1], [1, 0]];
          const floats = new Float32Array(corners.flatMap(([x, y]) =>
            [x * width, y * height, {first_u} + 0.01 + 0.48 * x, y, 0]));
          corners.forEach((_, i) => new Uint8Array(floats.buffer).set([0, 255, 0, 255], 20 * i + 16));
          const bytes = new Uint8Array(4 * width * height);
          probe.drawing = true;
          gl.bindTexture(gl.TEXTURE_2D, probe.preview);
          gl.clear(gl.COLOR_BUFFER_BIT);
          gl.bufferData(gl.ARRAY_BUFFER, floats, gl.STREAM_DRAW);
          gl.drawArrays(gl.TRIANGLES, 0, 6);
          gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
          probe.drawing = false;
          [...bytes.filter((_, i) => i % 404 === 1)];
        }}""")

    image, silhouette = draw_preview(0), draw_preview(0.5)
    assert all(white >= green - 8 for green, white in zip(image, silhouette))
    assert any(white == 255 and green < 128 for green, white in zip(image, silhouette)), "it is not white"
    assert 0 in silhouette, "it has no clear parts"


def check_a_lost_context_pauses_and_comes_back(player):
    player.open(SMALL_WINDOW)
    player.line_up()
    player.press("KeyP")
    paused = player.look()
    player.press("KeyP")
    assert player.phase() == "racing"
    player.tab.value("""window.loser = probe.gl.getExtension("WEBGL_lose_context");
      new Promise((done) => { probe.gl.canvas.addEventListener("webglcontextlost", done); loser.loseContext(); })""")
    player.tab.value("void probe.run(1, 250)")  # no frame follows this one until the context is back
    player.tab.wait_for("document.getElementById('notice').innerText.includes('taken WebGL away')")
    player.tab.value("probe.uploads = 0; loser.restoreContext()")
    player.tab.wait_for("document.getElementById('notice').hidden")
    player.wait_for_art()
    assert player.look() == paused, "the picture is not as it was"
    player.tab.errors[:] = [error for error in player.tab.errors if "CONTEXT_LOST_WEBGL" not in str(error)]


def check_it_says_when_there_is_no_webgl(player):
    with player.first_running("HTMLCanvasElement.prototype.getContext = () => null"):
        player.visit(SMALL_WINDOW)
        player.tab.wait_for("document.getElementById('notice')?.innerText.includes('has no WebGL 2')")
    assert player.tab.box("#notice")["height"] > 0
    player.tab.errors[:] = [error for error in player.tab.errors if "preloaded" not in str(error)]
