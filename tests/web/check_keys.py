"""The keyboard and the mouse."""

from player import SMALL_WINDOW

KEYS = {"left": "ArrowLeft", "right": "ArrowRight", "throttle": "ArrowUp", "brake": "ArrowDown", "boost": "Space"}


def assert_each_control_drives(player, hold, restart):
    """hold() takes the actions to hold, and lets go of all others."""

    def drive(seconds, *actions):
        hold()
        restart()
        player.wait(3)
        hold(*actions)
        player.wait(seconds)
        return player.look()

    assert player.phase() == "title"
    hold("throttle")
    assert player.phase() == "racing", "a control does not take over from the autopilot"
    for side, other in (("left", "right"), ("right", "left")):
        drive(2, "throttle", side)
        assert player.grass(side) > 0.3 and player.grass(other) == 0, f"steering {side} does not reach the verge"
    for pedal in ("throttle", "brake", "boost", None):
        drive(2, *filter(None, [pedal]))
        assert player.is_moving() == bool(pedal), f"the speedometer is wrong for {pedal}"


def check_each_key_drives(player):
    def hold(*actions):
        for action, code in KEYS.items():
            player.key(code, action in actions)

    player.open(SMALL_WINDOW)
    assert_each_control_drives(player, hold, lambda: player.tab.click("#restart"))


def check_each_setting_changes_the_picture(player):
    player.open(SMALL_WINDOW)
    first = player.look()
    player.wait(1)  # into the first bend
    player.tab.click("[name=speed]", 0)
    frozen, day = player.look(), player.sky()
    player.wait(0.5)
    assert player.look() == frozen != first, "the road moves at speed 0, or not at speed 1"

    seen = {frozen}
    for name, across in (("curve", 0), ("curve", 1), ("hills", 0.5), ("night", 0.5)):
        player.tab.click(f"[name={name}]", across)
        assert (now := player.look()) not in seen, f"{name} does not change the picture"
        assert (player.sky() < day / 2) == (name == "night"), f"{name} gives the wrong sky"
        seen.add(now)
    for name in ("curve", "hills"):
        player.tab.click(f"[name={name}]")
    player.press("KeyN")
    assert player.look() == frozen, "the settings do not bring the picture back"


def check_keys_drive_after_tabbing_to_a_setting(player):
    player.open(SMALL_WINDOW)
    for name, field, change, expected, pedal in (
        ("curve", "value", "ArrowRight", "1.1", "ArrowUp"),
        ("hills", "checked", "Space", False, "KeyW"),
    ):
        player.line_up()
        player.tab_to(f"[name={name}]")
        player.press(change)
        assert player.field(f"[name={name}]", field) == expected, f"the keyboard cannot change {name}"
        player.key(pedal, True)
        player.wait(1.5)
        assert player.is_moving(), f"{pedal} is dead after a change to {name}"
        player.key(pedal, False)
        player.press(change)
        assert player.field(f"[name={name}]", field) == expected, f"driving changes {name}"


def check_a_held_key_leaves_a_dragged_slider_alone(player):
    player.open(SMALL_WINDOW)
    for code in ("ArrowUp", "ArrowRight"):
        player.key(code, True)
        player.mouse("Pressed", player.tab.place("[name=speed]"))
        for kind in ("Moved", "Released"):
            player.mouse(kind, player.tab.place("[name=speed]", 0))
            for _ in range(3):
                player.key(code, True, repeat=True)
        player.key(code, False)
        assert player.field("[name=speed]", "value") == "0", f"the repeats of {code} move the slider"


def check_a_right_click_releases_the_keys(player):
    """The menu would get the key's release, so the test never sends one."""
    player.open(SMALL_WINDOW)
    player.line_up()
    player.key("ArrowUp", True)
    player.wait(1)
    assert player.is_moving()
    player.tab.value("addEventListener('contextmenu', () => (window.menuOpened = true))")
    for kind in ("Pressed", "Released"):
        player.mouse(kind, player.tab.place("#screen"), "right")
    player.tab.wait_for("window.menuOpened")
    player.key("ArrowUp", True, repeat=True)
    player.wait(8)
    assert player.phase() == "racing" and not player.is_moving(), "the key sticks"
