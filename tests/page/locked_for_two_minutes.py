"""The whole of what test_sleep.py does in short. It is too long for CI."""

from core.notation.options import write_options
from core.options import PRESETS
from tests.page.sleepy_party import play


def test_a_party_match_with_a_phone_that_is_locked_for_two_minutes(lan, screen, playwright, tmp_path):
    rules = write_options(PRESETS["party"])
    seated_in = play(lan, screen, playwright, tmp_path, locked_seconds=120, level="normal", rules=rules)
    print("Seconds from opening the code to being seated:", *(f"{seconds:.1f}" for seconds in seated_in))
