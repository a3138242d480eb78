"""The tips of controls."""

from tests.client.gallery import game


def times_shown(desk, name):
    control = desk.app.control(name)
    desk.app.move_pointer(control.rect.centre)
    return desk.text.count(control.blocked)


def test_a_disabled_button_gives_its_reason_once(desk):
    """After End turn the pointer rests on it, where a tip would hide the log's newest line."""
    game(desk)
    assert (times_shown(desk, "End turn"), times_shown(desk, "Undo")) == (1, 1)
