"""Checks of the forms, the names and the graph of stages."""

import json

from page import ROOT, command, field, png, road

SECTION = ("stages", 0, "sections", 0)
SCHEMA = json.loads((ROOT / "docs/level.schema.json").read_text())


def show_tab(editor, name):
    editor.click(f"#tabs [value={name}]")


def rename(editor, name):
    editor.type("#page .name", name)
    editor.press("Enter")


def keys_in(schema):
    """Every key of every object that a schema describes."""
    inner = schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else []
    return set(schema.get("properties", ()) if isinstance(schema, dict) else ()).union(*map(keys_in, inner))


def check_every_key(editor):
    """every key of the schema has a field, and a level that uses them all is saved with none lost"""
    sheet = {"frames": {"walk": {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}}, "meta": {"image": "people.png"}}
    art = [
        editor.write(name, contents)
        for name, contents in {"post.png": png((9, 9, 9)), "people.png": png((9, 9, 9)), "people.json": sheet}.items()
    ]
    editor.drop(ROOT / "tests/files/every_key.json", *art)
    assert not editor.count(".warning"), editor.text(".warning")
    level, seen = editor.level(), set()

    def gather():
        while editor.value(
            "[...document.querySelectorAll('.toggle[aria-expanded=false]')].map((each) => each.click()).length"
        ):
            pass
        seen.update(
            key
            for path in editor.value("[...document.querySelectorAll('[data-path]')].map((each) => each.dataset.path)")
            for key in json.loads(path)
        )

    for number, stage in enumerate(level["stages"]):
        editor.click(f"#nodes > :nth-child({number + 1})")
        for index in range(len(stage["sections"])):
            editor.select_section(index)
            gather()
    for tab in ("stage", "level", "looks", "images"):
        show_tab(editor, tab)
        for index in range(editor.count("#page [aria-pressed]") or 1):
            editor.value(f"document.querySelectorAll('#page [aria-pressed]')[{index}]?.click()")
            gather()
    assert keys_in(SCHEMA) - seen == {"pseudo3d", "$schema", "files", "name"}, keys_in(SCHEMA) - seen
    assert editor.level() == level, "looking at a form changed the level"
    saved = editor.save()
    assert json.loads(saved.read_text())["seed"] == 2**64 - 1
    editor.drop(saved)
    assert editor.level() == level


def check_adding(editor):
    """each kind of thing that a section can hold is added by its button, with no fault, and deleted again"""
    editor.start(road({"segments": 200}))
    keys = editor.value(
        "[...document.querySelectorAll('.adder')]"
        ".map((each) => JSON.parse(each.closest('[data-path]').dataset.path)[4])"
    )
    assert {"props", "rails", "tunnel", "bridge", "buildings", "lamps", "markings", "gates"} <= set(keys)
    empty = editor.picture()
    for key in keys:
        editor.click(f"{field(*SECTION, key)} [title^=Add]")
        if editor.count("#picker[open]"):
            editor.press(*"pine", "Enter")
        assert key in editor.section() and not editor.faults(), (key, editor.faults())
        assert editor.has_focus(f"{field(*SECTION, key)} *"), f"{key} does not have the focus"
        assert editor.picture() != empty or key in ("gates", "strips", "panels"), f"{key} does not show"
        editor.click(f"{field(*SECTION, key)} [title^=Delete]")
        assert not editor.section().get(key)


def check_bad_values(editor):
    """a bad value is marked at its field, while the last good picture stays, and it cannot be saved"""
    name = 'a", section 7: <b>'
    editor.start(
        {
            "stages": [
                {
                    "name": name,
                    "sections": [{"segments": 100, "left": {"ground": [[2, 0], [4, -900]]}}, {"segments": 50}],
                }
            ]
        }
    )
    picture, level = editor.picture(), editor.level()
    bank = field(*SECTION, "bank")
    for text, words in (
        ("61", "It is 61; allowed: -60 to 60"),
        ("steep", 'It is "steep"; allowed: a number, -60 to 60'),
    ):
        editor.type(bank, text)
        assert editor.text(f"{bank} .fault") == words and editor.count(f"{bank} [aria-invalid]") == 1
        assert editor.picture() == picture and editor.count("#strip > .bad:first-child") == 1
    editor.select_section(1)
    editor.click("#problem-list button")
    assert editor.has_focus(f"{bank} input")
    editor.click(command("save"))
    assert "was not saved" in editor.text(".warning")
    editor.dismiss()
    editor.press("Ctrl+z")
    assert editor.level() == level and editor.count(".bad, .fault, #problems:not([hidden])") == 0

    editor.click(f"{field(*SECTION, 'left')} .toggle")
    point = field(*SECTION, "left", "ground", 1)
    editor.type(point, "1.5")
    assert editor.text(f"{point} .fault") == "It runs backwards, from offset 2 to 1.5"


def check_looks(editor):
    """a look's colour shows at once, and renaming or deleting it reaches all that names it"""
    editor.start(
        road(
            {"segments": 100, "look": "sand"},
            {"segments": 100, "look": "__proto__"},
            looks={"sand": {}, "__proto__": {}},
            backdrop=[{"image": "hills", "looks": ["sand", "__proto__"]}],
        )
    )
    show_tab(editor, "looks")
    editor.click(".chip[value=sand]")
    picker = json.dumps(f"{field('looks', 'sand', 'ground')} [type=color]")
    editor.value(
        f"Object.assign(document.querySelector({picker}), {{ value: '#ff00ff' }}).dispatchEvent(new Event('input'))"
    )
    assert editor.level()["looks"]["sand"]["ground"] == ["#ff00ff", "#60be40"] and editor.find_color((255, 0, 255))
    rename(editor, "__proto__")
    assert "already named" in editor.text("#page .fault") and "sand" in editor.level()["looks"]
    hostile = "<img src=x onerror=alert(1)>"
    rename(editor, hostile)
    assert editor.section()["look"] == hostile and editor.level()["backdrop"][0]["looks"] == [hostile, "__proto__"]
    assert hostile in editor.text(".chip") and editor.count("img") == 0
    editor.click("[title='Delete the look']")
    assert (
        "look" not in editor.section()
        and editor.level()["backdrop"][0]["looks"] == ["__proto__"]
        and not editor.faults()
    )


def check_images(editor):
    """renaming or deleting an image reaches props, textures, lamps and the sky"""

    def level_with(name):
        section = {
            "segments": 100,
            "props": [{"image": name, "offset": 2}, {"image": "pine", "offset": -2}],
            "rails": [{"texture": {"image": name}}],
            "lamps": [{"image": name}],
        }
        return {"pseudo3d": 1, **road(section, images={name: {"file": "post.png"}}, backdrop=[{"image": name}])}

    editor.drop(editor.write("named.json", level_with("post")), editor.write("post.png", png((9, 9, 9))))
    show_tab(editor, "images")
    rename(editor, "pole")
    assert editor.level() == level_with("pole")
    editor.click("[title='Delete the image']")
    assert editor.section() == {
        "segments": 100,
        "props": [{"image": "pine", "offset": -2}],
        "rails": [{}],
        "lamps": [{}],
    }
    assert editor.level()["backdrop"] == [] and not editor.faults()


def check_stages(editor):
    """stages are added, forked, renamed and deleted, and a road leads to each at every step"""

    def graph():
        assert not editor.faults(), editor.faults()
        return [(stage["name"], stage.get("next", [])) for stage in editor.level()["stages"]]

    editor.start({"stages": [{"name": "a", "loop": True, "sections": [{"segments": 400}]}]})
    editor.click(f"#left {command('addStage')}")
    rename(editor, "b")
    assert graph() == [("a", ["b"]), ("b", ["a"])]
    editor.click("#nodes > :first-child")
    editor.click(f"#left {command('addFork')}")
    rename(editor, "c")
    assert graph() == [("a", ["b", "c"]), ("b", ["a"]), ("c", ["a"])]
    editor.click("#nodes > :first-child")
    rename(editor, "start")
    assert graph() == [("start", ["b", "c"]), ("b", ["start"]), ("c", ["start"])]
    editor.click(command("deleteStage"))
    assert [name for name, _ in graph()] == ["b", "c"]

    editor.start("stages")
    level = editor.level()
    for index in range(len(level["stages"])):
        editor.click(f"#nodes > :nth-child({index + 1})")
        editor.click(command("deleteStage"))
        assert len(graph()) == len(level["stages"]) - 1
        editor.press("Ctrl+z")
    assert editor.level() == level
