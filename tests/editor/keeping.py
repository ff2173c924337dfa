"""Checks that work is not lost."""

from page import command, field, png, road

CURVE = field("stages", 0, "sections", 0, "curve")


def check_reload(editor):
    """a reload brings back the work with its images, and with its fault and its last good picture"""
    editor.start(road({"segments": 200}))
    editor.drop(editor.write("block.png", png((255, 0, 255))))
    editor.click("#tiles [value=block]")
    editor.type(CURVE, "4")
    editor.type(CURVE, "4000")
    level, picture = editor.level(), editor.picture()
    editor.wait_until_kept()
    editor.load()
    assert (editor.level(), editor.picture()) == (level, picture) and editor.find_color((255, 0, 255))
    assert "It is 4000" in editor.text(f"{CURVE} .fault")


def check_two_tabs(editor):
    """two tabs on one level each keep their own version, and the later one says so"""
    editor.start(road({"segments": 200}))
    editor.type("#name", "shared")
    editor.press("Enter")
    editor.wait_until_kept()
    with editor.another_tab() as other:
        other.load()
        other.type(CURVE, "5")
        other.wait_until_kept()
    editor.type(CURVE, "-5")
    editor.wait_until_kept()
    assert 'Another tab has changed "shared"' in editor.text(".warning")
    editor.dismiss()
    assert editor.section()["curve"] == -5
    editor.click(command("levels"))
    editor.tab.wait_for("document.getElementById('levels').open")
    assert editor.text("#records b").split("\n")[:2] == ["shared", "shared"]
    editor.click("#records > :nth-child(2) button")
    editor.tab.wait_for("state.work.level.stages[0].sections[0].curve === 5")
    editor.press("Ctrl+z")
    assert editor.section()["curve"] == -5


def check_no_storage(editor):
    """the page says when the browser has no room, goes on working, and keeps the work once there is room"""
    editor.start(road({"segments": 200}))
    editor.wait_until_kept()
    editor.value(
        """{
      window.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); };
    }"""
    )
    editor.type(CURVE, "3")
    editor.tab.wait_for("document.getElementById('kept').textContent === 'Not kept'")
    assert "will not store your work: it has no room left" in editor.text(".warning") and editor.section()["curve"] == 3
    editor.value("{ IDBObjectStore.prototype.put = put; }")
    editor.type(CURVE, "4")
    editor.wait_until_kept()
    assert not editor.count(".warning")
