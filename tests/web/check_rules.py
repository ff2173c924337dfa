"""Pausing, the results, and what is kept from one visit to the next."""

import json

import browser
from player import SMALL_WINDOW

FORM = """[...document.querySelectorAll("label input")]
  .map((field) => (field.type === "range" ? [field.value, field.nextElementSibling.value] : field.checked))"""

NO_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied", "SecurityError"); },
})"""


def switch_windows(player):
    """Opens another tab in front of the page, and closes it."""
    player.tab.value("window.left = false; addEventListener('blur', () => (left = true))")
    other = player.tab.call("Target.createTarget", url="about:blank")
    player.tab.wait_for("left")
    player.tab.call("Target.closeTarget", **other)
    player.tab.call("Page.bringToFront")
    player.tab.wait_for("document.hasFocus() && !document.hidden")


def check_a_race_pauses(player):
    player.open(SMALL_WINDOW, "?autopilot")
    player.tab.click("#restart")
    player.wait(4)
    for name, pause, resume in (
        ("P", lambda: player.press("KeyP"), lambda: player.press("KeyP")),
        ("Escape", lambda: player.press("Escape"), lambda: player.press("Escape")),
        ("the button", lambda: player.tab.click("#pause"), lambda: player.tab.click("#pause")),
        ("another window", lambda: switch_windows(player), lambda: player.press("Enter")),
    ):
        running = player.look()
        pause()
        paused = player.look()
        player.wait(2)
        assert player.look() == paused != running, f"{name} does not pause"
        assert player.field("#pause", "innerText") == "Resume"
        resume()
        assert player.look() == running, f"the race does not go on from where {name} paused it"
        player.wait(0.25)
        assert player.look() != running


def finish_a_race(player):
    player.open(SMALL_WINDOW, "?autopilot")
    player.tab.click("#restart")
    player.glance()
    for _ in range(300):
        player.wait(1)
        if player.phase() != "racing":
            break
    assert player.phase() == "finish"


def lap_time_colors(player):
    """Whether each of the three laps on the results has its time in gold or in white."""
    player.look()
    middle, unit = player.size()[0] / 2, player.unit()
    for lap in (-1, 0, 1):
        row = player.colors((middle + (31 * lap + step / 10) * unit, 77.8 * unit) for step in range(-90, 90))
        bright = [blue for red, green, blue in row if red > 220 and green > 180]
        assert len(bright) > 15, "a lap has no time"
        yield "white" if max(bright) > 200 else "gold"


def check_the_results_are_shown_and_the_league_is_kept(player):
    finish_a_race(player)
    for act, on in ((player.tab.click, "#screen"), (player.tab.click, "#restart"), (player.press, "Enter")):
        act(on)
        assert player.phase() == "finish", "the results are skipped"
    player.wait(3)
    assert player.phase() == "results"
    assert sorted(lap_time_colors(player)) == ["gold", "white", "white"]
    assert player.tab.value("probe.module.league()") == 1, "the autopilot should reach the podium"
    player.tab.click("#screen")
    assert player.phase() == "racing"
    player.reload()
    assert player.tab.value("probe.module.league()") == 1, "a reload loses the league"
    leave_and_come_back(player)
    assert player.tab.value("probe.module.league()") == 1, "Back loses the league"


def leave_and_come_back(player):
    player.tab.call("Page.navigate", url=player.address + "page.css")
    player.tab.wait_for("location.pathname === '/page.css'")
    player.tab.value("history.back()")
    player.wait_for_art()


def check_the_settings_are_kept_and_agree_with_their_labels(player):
    player.open(SMALL_WINDOW)
    for name, across in (("curve", 1), ("speed", 0), ("hills", 0.5), ("night", 0.5)):
        player.tab.click(f"[name={name}]", across)
    picture = player.look()
    for come_back in (player.reload, lambda: leave_and_come_back(player)):
        come_back()
        assert player.tab.value(FORM) == [["2", "2.0"], ["0", "0.0"], False, True, False]
        assert player.look() == picture, "the game does not have the settings that the form shows"


def check_the_tour_is_played_until_the_time_is_up(player):
    player.open(SMALL_WINDOW)
    circuit = player.look()
    player.tab.click("[name=tour]")
    assert player.phase() == "title" and player.look() != circuit
    player.tab.click("#restart")
    player.wait(25)
    assert player.phase() == "racing"
    player.wait(15)
    assert player.phase() == "results", "a car that stays on the grid should run out of time"
    assert player.tab.value("probe.module.league()") == 0


def check_bad_values_in_storage_are_mended(player):
    player.open(SMALL_WINDOW)
    for name, value in (("curve", "99"), ("speed", "fast"), ("hills", ""), ("night", "NaN"), ("league", "-7")):
        player.tab.value(f"localStorage.setItem('pseudo3d racer {name}', {json.dumps(value)})")
    player.reload()
    assert player.tab.value(FORM) == [["2", "2.0"], ["1", "1.0"], True, False, False]
    assert player.tab.value("probe.module.league()") == 0
    assert player.field("#no-storage", "hidden")


def check_it_plays_with_no_storage_and_says_so(player):
    with player.first_running(NO_STORAGE):
        player.open(browser.SMALL_PHONE_ON_ITS_SIDE)
    assert 0 < player.tab.box("#no-storage")["bottom"] <= browser.SMALL_PHONE_ON_ITS_SIDE["height"]
    player.tap("[name=night]")
    player.tap("#restart")
    assert player.field("[name=night]", "checked") and player.phase() == "racing"
