from tests.page.sleepy_party import play


def test_a_locked_phone_and_a_crash_cost_nobody_a_turn_or_a_draft(lan, screen, playwright, tmp_path):
    play(lan, screen, playwright, tmp_path, locked_seconds=0, level="random", rules={"clock": 3, "deck": "double"})
