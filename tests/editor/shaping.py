"""Checks of the picture, the handles, the sections and driving."""

from page import command, field, png, road

MAGENTA, CYAN = (255, 0, 255), (0, 255, 255)
SECTION = ("stages", 0, "sections")


def check_first_sight(editor):
    """it opens on a sample with a bend selected, and all of it fits 1280x720"""
    assert len(editor.level()["stages"]) > 1 and abs(editor.section()["curve"]) >= 1
    assert editor.value("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [1280, 720]
    for selector in [f"[data-key={key}]" for key in ("curve", "segments", "rise", "bank")] + [
        "#scrubber",
        ".tile",
        "#side",
    ]:
        editor.middle(selector)
    unnamed = "[...document.querySelectorAll('button, select, input:not([hidden], [aria-hidden])')]"
    assert (
        editor.value(f"{unnamed}.filter((each) => !each.textContent && !each.ariaLabel).map((each) => each.outerHTML)")
        == []
    )


def check_handles(editor):
    """each handle changes its own number and the picture during a drag, which is one step of undo"""
    for key, (x, y) in {"curve": (15, 0), "segments": (0, -12), "rise": (0, -8), "bank": (0, 8)}.items():
        before, pictures = editor.section(), [editor.picture()]
        editor.drag(f"[data-key={key}]", (x, y), (2 * x, 2 * y), during=lambda: pictures.append(editor.picture()))
        after = editor.section()
        assert len(set(pictures)) == 3, f"{key}: the picture did not follow"
        assert after[key] > before.get(key, 0) and after == {**before, key: after[key]}, (key, after)
        editor.press("Ctrl+z")
        assert (editor.section(), editor.picture()) == (before, pictures[0])
        editor.press("Ctrl+y")
        assert (editor.section(), editor.picture()) == (after, pictures[2])
        editor.press("Ctrl+z")


def check_keys_alone(editor):
    """a bend, a field, a prop and a section can be changed with keys alone"""

    def tab_to(selector):
        for _ in range(50):
            if editor.has_focus(selector):
                return
            editor.press("Tab")
        raise AssertionError(f"Tab does not reach {selector}")

    editor.start(road({"segments": 100}, {"segments": 100, "curve": 2}))
    editor.value("document.querySelector('header button').focus()")
    tab_to("[data-key=curve]")
    editor.press("ArrowRight", "ArrowRight")
    assert editor.section()["curve"] == 3
    tab_to("#strip button")
    editor.press("ArrowLeft")
    assert editor.place()["section"] == 0
    tab_to(".tile")
    editor.press("ArrowRight", "Enter")
    assert [prop["image"] for prop in editor.section()["props"]] == [editor.value("document.activeElement.value")]
    tab_to(f"{field(*SECTION, 0, 'rise')} input")
    editor.press("5", "0", "0", "ArrowUp", "Escape", "s")
    assert [(each["segments"], each.get("rise")) for each in editor.sections()] == [(50, 350), (50, 350), (100, None)]


def check_camera(editor):
    """the scrubber, the hour, the weather and the side of a fork change the picture, and not the level"""
    editor.start("stages")
    level, pictures = editor.level(), [editor.picture()]
    box = editor.tab.box("#scrubber")
    for act in (
        lambda: editor.click((box["right"] - 60, box["y"] + 8)),
        lambda: editor.choose("#side", ["ArrowDown"]),
        lambda: editor.click("#hour"),
        lambda: editor.choose("#weather", "r"),
    ):
        act()
        pictures.append(editor.picture())
    assert len(set(pictures)) == 5 and editor.level() == level
    assert editor.place()["section"] == len(editor.sections()) - 1
    editor.click("#keep-sky")
    assert (editor.level()["darkness"], editor.level()["weather"]["rain"]) == (0.5, 0.8)


def check_picking(editor):
    """a click in the picture selects the section or the prop that shows there, and a drag moves the prop"""
    clear = (0, 0, 0, 0)
    images = {
        "near": {"file": "near.png", "width": 2400, "height": 1500},
        "far": {"file": "far.png", "width": 900, "height": 1500},
    }
    first = {
        "segments": 12,
        "props": [{"image": "near", "offset": -2.5, "at": 2000}, {"image": "near", "offset": 0.9, "at": 2000}],
    }
    second = {"segments": 200, "bank": 10, "props": [{"image": "far", "offset": 0.9, "at": 600}]}
    level = {"pseudo3d": 1, **road(first, second, images=images)}
    editor.drop(
        editor.write("pick.json", level),
        editor.write("near.png", png(clear, clear, MAGENTA)),
        editor.write("far.png", png(CYAN)),
    )
    editor.click(editor.find_color(CYAN))  # it is seen through the clear part of the near one
    assert editor.place()["item"] == [*SECTION, 1, "props", 0]
    assert editor.count(f"{field(*SECTION, 1, 'props', 0)}.selected .field") > 5
    before = editor.find_color(MAGENTA)
    editor.drag(before, (-20, 0), (-40, 0))
    assert editor.place()["item"] == [*SECTION, 0, "props", 1]
    assert abs(editor.find_color(MAGENTA)[0] - (before[0] - 40)) < 4, "the prop does not follow the pointer"
    editor.press("Delete")
    assert editor.section()["props"] == first["props"][:1]
    for y, section in ((0.55, 1), (0.9, 0)):
        editor.click(editor.in_picture(0.5, y))
        assert editor.place()["section"] == section


def check_palette(editor):
    """an image that is dragged from the palette stands where it is dropped, alone or in rows"""
    editor.start(road({"segments": 200}))
    editor.drop(editor.write("block.png", png(MAGENTA)))
    editor.dismiss()
    tile, spot = editor.middle("#tiles [value=block]"), editor.in_picture(0.8, 0.65)
    editor.drag(tile, (spot[0] - tile[0], spot[1] - tile[1]))
    x, y = editor.find_color(MAGENTA)
    assert abs(x - spot[0]) < 6 and 0 < spot[1] - y < 70, (x, y, spot)
    editor.choose("#palette-pattern", "b")
    editor.click("#tiles [value=palm]")
    assert [(prop["image"], prop["offset"], prop["every"]) for prop in editor.section()["props"][1:]] == [
        ("palm", -1.5, 1800),
        ("palm", 1.5, 1800),
    ]
    editor.click(command("addSection"))
    editor.choose("#palette-pattern", ["End"])
    editor.click("#tiles [value=pine]")
    assert [[prop["image"] for prop in section["props"][-2:]] for section in editor.sections()] == [
        ["pine", "pine"]
    ] * 2
    editor.choose("#palette-pattern", ["Home"])


def check_split(editor):
    """a section that is split keeps every thing where it was, and looks the same"""
    things = {
        "props": [
            {"image": "pine", "offset": 1.5, "at": 300, "every": 1400},
            {"image": "rock", "offset": -2, "at": 9000},
            {"image": "bush", "offset": -1.5, "every": 900, "to": 2000},
        ],
        "rails": [{"offset": -1.2, "from": 2000, "to": 12000}],
        "tunnel": {"from": 14000},
        "lamps": [{}],
        "gates": [{"at": 500}],
    }
    editor.start(road({"segments": 100, **things}))
    editor.press("Escape", "Shift+ArrowUp")
    before = editor.picture()
    editor.click(command("split"))
    first, second = editor.sections()
    assert first == {
        "segments": 20,
        "props": [things["props"][0], things["props"][2]],
        "rails": [{"offset": -1.2, "from": 2000}],
        "lamps": [{}],
        "gates": [{"at": 500}],
    }, first
    assert second == {
        "segments": 80,
        "props": [{**things["props"][0], "at": 500}, {**things["props"][1], "at": 5000}],
        "rails": [{"offset": -1.2, "from": 0, "to": 8000}],
        "tunnel": {"from": 10000},
        "lamps": [{"at": 200}],
    }, second
    assert editor.picture() == before


def check_sections(editor):
    """sections are copied, moved, shortened, added and deleted with all that is on them"""
    start = {
        "segments": 100,
        "gates": [{"at": 900, "kind": "start"}],
        "props": [{"image": "pine", "offset": 2, "at": 19000}],
    }
    bend = {"segments": 150, "curve": 2, "tunnel": {}}
    copy = {**start, "gates": []}
    editor.start(road(start, bend))
    editor.select_section(0)
    editor.click(command("duplicate"))
    assert editor.sections() == [start, copy, bend] and "start gate" in editor.text(".notice")
    editor.drag("#strip > :nth-child(3)", (-100, 0), (-480, 0))
    assert editor.sections() == [bend, start, copy]
    editor.press(">", "Ctrl+c", ".", "Ctrl+v", "a")
    assert editor.sections() == [start, bend, copy, bend, {"segments": 100}]
    editor.press("Delete", ",")
    editor.type(field(*SECTION, 2, "segments"), "40")
    assert len(editor.sections()) == 4 and 7000 < editor.section()["props"][0]["at"] < 8000 and not editor.faults()
    editor.press(*["Ctrl+z"] * 7)
    assert editor.sections() == [start, bend]


def check_drive(editor):
    """one key drives from the camera's place, on the right of a fork too, and comes back where the car is"""
    editor.start("stages")
    editor.click("#nodes > :nth-child(3)")
    editor.select_section(1)
    level, start, still = editor.level(), editor.place(), editor.picture()
    editor.press("d")
    assert editor.picture() != still, "there is no car"
    assert editor.place()["stage"] == 2 and abs(editor.place()["at"] - start["at"]) < 1
    editor.key("ArrowUp", "keyDown")
    editor.tab.wait_for(f"state.place.at > {start['at']} + 300")
    editor.key("ArrowUp", "keyUp")
    editor.press("s", "d")
    stopped = editor.place()
    assert (
        editor.count(".driving") == 0
        and stopped["at"] > start["at"]
        and editor.place() == stopped
        and editor.level() == level
    )
