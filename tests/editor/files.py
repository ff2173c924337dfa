"""Checks of opening and saving."""

import base64
import json
import math
import subprocess

from page import ROOT, command, png, road

RENDER = None  # the path of the program, which check.py sets
MAGENTA, CYAN = (255, 0, 255), (0, 255, 255)
SHEET = {
    "frames": {
        name: {"frame": {"x": 8 * i, "y": 0, "w": 8, "h": 8}} for i, name in enumerate(["wave 0", "wave 1", "flag.png"])
    },
    "meta": {"image": "crowd.png", "frameTags": [{"name": "wave", "from": 0, "to": 1, "direction": "forward"}]},
}


def differing(editor, level):
    """The fraction of the picture's colour values that are more than 2 from those of `render`, at the same place."""
    width, height = editor.value("['width', 'height'].map((side) => document.getElementById('screen')[side])")
    options = [
        "--level",
        level,
        "--out",
        level.parent,
        "--size",
        f"{width}x{height}",
        "--start",
        editor.place()["at"],
        "--speed",
        0,
    ]
    subprocess.run([RENDER, *map(str, options)], check=True, stdout=subprocess.DEVNULL)
    address = "data:image/png;base64," + base64.b64encode((level.parent / "frame_00000.png").read_bytes()).decode()
    return editor.value(
        f"""fetch('{address}').then((reply) => reply.blob()).then(createImageBitmap).then((image) => {{
      const copy = Object.assign(document.createElement('canvas'), {{ width: {width}, height: {height} }});
      copy.getContext('2d').drawImage(image, 0, 0);
      const read = (canvas) => canvas.getContext('2d').getImageData(0, 0, {width}, {height}).data;
      const [theirs, ours] = [read(copy), read(document.getElementById('screen'))];
      return theirs.filter((part, i) => Math.abs(part - ours[i]) > 2).length / ours.length;
    }})"""
    )


def check_same_picture(editor):
    """a saved level with a PNG and a sprite sheet is one file, of which render gives the same picture"""
    editor.start("stages")
    editor.drag("[data-key=curve]", (30, 0))
    editor.open_files(editor.write("sign.png", png(MAGENTA, (0, 0, 0, 100))))
    editor.drop(editor.write("crowd.png", png(CYAN, (0, 0, 255), (255, 255, 0))), editor.write("crowd.json", SHEET))
    assert editor.level()["images"] == {
        "sign": {"file": "sign.png", "width": 1200},
        "wave": {"file": "crowd.json", "frame": "wave", "width": 1200},
        "flag 2": {"file": "crowd.json", "frame": "flag.png", "width": 1200},
    }
    editor.dismiss()
    for name, x in (("sign", 0.4), ("wave", 0.6)):
        tile, spot = editor.middle(f"#tiles [value={name}]"), editor.in_picture(x, 0.7)
        editor.drag(tile, (spot[0] - tile[0], spot[1] - tile[1]))
    assert editor.find_color(MAGENTA) and editor.find_color(CYAN)
    saved = editor.save()
    assert [path.name for path in saved.parent.iterdir()] == ["stages.json"]
    assert differing(editor, saved) < 0.001
    assert "files" not in json.loads(editor.save("saveBare").read_text())

    editor.drop(editor.write("sign.png", png((255, 128, 0), (0, 0, 0, 100))))
    assert len(editor.level()["images"]) == 3 and not editor.find_color(MAGENTA), "the PNG was not replaced"
    assert differing(editor, saved) > 0.001, "the comparison sees nothing"
    editor.press("Ctrl+z")
    assert editor.find_color(MAGENTA)


def check_samples(editor):
    """every sample opens, and is saved as it was"""
    for sample in sorted((ROOT / "examples/levels").glob("*.json")):
        editor.start(sample.stem)
        assert differing(editor, editor.write("sample.json", sample.read_text())) < 0.001, sample.name
        assert differing(editor, editor.save()) < 0.001, sample.name
        editor.dismiss()


def check_bad_files(editor):
    """a bad file is refused by name, with the cause, and leaves the level alone"""
    editor.start(road({"segments": 100, "curve": 2}))
    level, picture = editor.level(), editor.picture()
    bad = {
        "<i>cut.json": ('{"pseudo3d": 1, "stages": [', "line 1"),
        "steep.json": ({"pseudo3d": 1, **road({"segments": 9, "bank": 99})}, "bank is 99"),
        "apart.json": (
            {"pseudo3d": 1, "stages": [{"name": name, "sections": {"segments": 9}} for name in "ab"]},
            "no road",
        ),
        "empty.csv": ("", "no row with an x and a y"),
        "words.png": ("not a picture", "neither a PNG"),
        "torn.png": (png(CYAN)[:45], "damaged"),
        "alone.json": (SHEET, '"crowd.png" cannot be read'),
        "photo.jpg": (b"\xff\xd8\xff", "The editor opens"),
    }
    for name, (contents, cause) in bad.items():
        editor.drop(editor.write(name, contents))
        assert f'"{name}" was not opened' in editor.text(".warning") and cause in editor.text(".warning"), editor.text(
            ".warning"
        )
        assert (editor.level(), editor.picture(), editor.count("i")) == (level, picture, 0)
        editor.dismiss()


def check_art_apart(editor):
    """a level waits for art that did not come with it, and a dropped folder brings its own"""
    props = [{"image": "one", "offset": -0.5, "at": 2000}, {"image": "two", "offset": 0.5, "at": 2000}]
    level = {
        "pseudo3d": 1,
        **road(
            {"segments": 100, "props": props}, images={"one": {"file": "a/post.png"}, "two": {"file": "b/post.png"}}
        ),
    }
    paths = [
        editor.write(f"game/{name}", contents)
        for name, contents in {"town.json": level, "a/post.png": png(MAGENTA), "b/post.png": png(CYAN)}.items()
    ]
    editor.drop(editor.folder / "game")
    assert editor.find_color(MAGENTA)[0] < editor.find_color(CYAN)[0]
    editor.start(road({"segments": 9}))
    editor.open_files(paths[0])
    for path, lacking in zip(paths[1:], ("a/post.png", "b/post.png")):
        assert f'"{lacking}" cannot be read' in editor.text(".warning") and "images" not in editor.level()
        editor.open_files(path)
    assert editor.find_color(MAGENTA)[0] < editor.find_color(CYAN)[0] and not editor.count(".warning")


def lap_of(editor):
    """The length of the level's lap in metres, and how far it turns in whole turns to the right."""
    assert editor.level()["stages"][0]["loop"] and not editor.faults()
    end = editor.value("state.stations.at(-1)")
    assert math.hypot(end["x"], end["y"]) < 10, "the lap does not close"
    return 0.6 * end["segment"], round(end["heading"] / math.tau)


def check_circuits(editor):
    """a CSV file, a GeoJSON file and a lap that is drawn each become a circuit of the right size and direction"""
    ring = [(100 * math.cos(i * math.tau / 40), 100 * math.sin(i * math.tau / 40)) for i in range(41)]
    degrees = {"type": "LineString", "coordinates": [[round(x / 111_319, 8), round(y / 110_574, 8)] for x, y in ring]}
    for name, contents in {
        "ring.csv": "x,y\n" + "\n".join(f"{x:.2f},{y:.2f}" for x, y in ring),
        "ring.geojson": degrees,
    }.items():
        editor.drop(editor.write(name, contents))
        metres, turns = lap_of(editor)
        assert abs(metres - 100 * math.tau) < 10 and turns == -1

    editor.click(f"#left {command('drawLap')}")
    x, y = editor.middle("#lap-sheet")
    for across, down in ((-200, -120), (200, -120), (200, 120), (-200, 120)):
        editor.click((x + across, y + down))
    drawn = int(editor.text("#lap-length").split()[0])
    editor.click("#lap-done")
    metres, turns = lap_of(editor)
    assert abs(metres - drawn) < 10 and turns == 1

    editor.click(f"#left {command('drawLap')}")
    editor.press(*["Backspace"] * 4, " ", "Shift+ArrowDown", " ", "Shift+ArrowRight", "Shift+ArrowRight", " ", "Enter")
    assert lap_of(editor)[1] == -1
