"""Fingers."""

import browser
from check_keys import assert_each_control_drives

# Few pixels, since the processor draws them.
PHONE = {**browser.PHONE, "deviceScaleFactor": 1}
PHONE_ON_ITS_SIDE = {**browser.SMALL_PHONE_ON_ITS_SIDE, "deviceScaleFactor": 1}


def button(action):
    return f"[data-action={action}]"


def check_each_button_drives(player):
    down = []

    def hold(*actions):
        player.lift(*range(len(down)))
        down[:] = actions
        if actions:
            player.put({i: player.tab.place(button(action)) for i, action in enumerate(actions)})

    player.open(PHONE)
    assert_each_control_drives(player, hold, lambda: player.tap("#restart"))


def check_two_fingers_do_not_zoom(player):
    player.open(PHONE)
    for selector in ("#screen", "h1", "#pad", "#settings"):
        x, y = player.tab.place(selector).values()
        for apart in range(10, 90, 15):
            player.put({0: {"x": x - apart, "y": y}, 1: {"x": x + apart, "y": y}})
        player.lift(0, 1)
        assert player.tab.value("visualViewport.scale") == 1, f"a pinch on {selector} zooms"


def check_thumbs_that_miss_by_ten_pixels_drive(player):
    for device in (PHONE, PHONE_ON_ITS_SIDE):
        player.open(device)
        go, right = player.tab.box(button("throttle")), player.tab.box(button("right"))
        below = [{"x": box["x"] + 30, "y": box["bottom"] + 10} for box in (go, right)]
        beside = [{"x": min(go["right"] + 10, device["width"] - 1), "y": go["y"] + 30}]
        beside.append({"x": right["x"] + 30, "y": right["top"] - 10})
        for thumbs in (below, beside):
            player.line_up()
            player.put(dict(enumerate(thumbs)))
            player.put({i: {**thumb, "x": thumb["x"] - 20} for i, thumb in enumerate(thumbs)})
            player.wait(2)
            assert player.is_moving() and player.grass("right") > 0.3, f"thumbs at {thumbs} are ignored"
            player.lift(0, 1)
        assert player.field("[name=curve]", "value") == player.field("[name=speed]", "value") == "1"


def check_a_second_finger_taps(player):
    player.open(PHONE)
    player.tap("[name=hills]")
    assert not player.field("[name=hills]", "checked"), "one finger does not flip a switch exactly once"
    player.line_up()
    player.look()
    day = player.sky()
    player.put({0: player.tab.place(button("throttle"))})
    player.tap("[name=night]")
    player.tap("[name=curve]", 0)
    assert player.field("[name=curve]", "value") == "0", "a slider ignores a second finger"
    for selector, phase in (("#pause", "paused"), ("#screen", "racing")):
        player.tap(selector)
        assert player.phase() == phase, f"{selector} ignores a second finger"
    player.look()
    assert player.sky() < day / 2, "a switch ignores a second finger"
    player.wait(1.5)
    assert player.is_moving(), "the taps let go of the first finger's button"
    player.lift(0)
