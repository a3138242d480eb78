"""A whole match with the keyboard alone, finding everything by its role and its name."""

import re

from playwright.sync_api import expect

from tests.page.layout import assert_accessible
from tests.support.phone_browser import LAPTOP, serving
from tests.support.processes import Process


def tab_to(guest, control):
    """Tab must reach it, from wherever the focus is."""
    guest.view()
    control.wait_for()
    for _ in range(120):
        if control.evaluate("control => control === document.activeElement"):
            return
        guest.page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {control}")


def test_a_whole_match_through_roles_and_names(handsets, tmp_path):
    with Process(*serving(tmp_path, "--rule", "clock=3", "--bot", "random")) as game:
        guest = handsets(LAPTOP)
        page, button = guest.page, guest.button
        page.goto(game.wait_event("browser_seats")["urls"][0])
        expect(page.get_by_role("textbox", name="What is your name?")).to_be_focused()
        assert_accessible(guest)
        page.keyboard.type("Noor")
        tab_to(guest, button("Play in words"))
        page.keyboard.press("Enter")
        expect(button("Show the board")).to_be_focused()
        assert guest.commands == []
        page.keyboard.press("Shift+Tab")
        page.keyboard.press("Enter")
        for title in ("Claim planets", "Ships keep going", "Every move is a button", "One card a turn"):
            expect(page.get_by_role("dialog", name=title)).to_be_visible()
            if title == "Claim planets":
                assert_accessible(guest)
            page.keyboard.press("Enter")

        voice, title = page.get_by_role("log"), page.get_by_role("heading", level=1)
        moves, end = page.get_by_role("list", name="Moves").get_by_role("button"), button(re.compile("^End turn"))
        expect(title).to_have_text("Your turn")
        expect(voice).to_contain_text("Your turn")
        expect(page.get_by_role("list", name="Planets")).to_contain_text(re.compile(r"[A-P]\d+: Noor's home"))
        assert moves.count() == 6
        assert_accessible(guest)

        tab_to(guest, page.get_by_role("group", name="Cards").get_by_role("button").first)
        page.keyboard.press("Enter")
        hexes = page.get_by_role("combobox", name="Hex")
        tab_to(guest, hexes)
        page.keyboard.press("End")
        place = hexes.evaluate("hexes => hexes.selectedOptions[0].text")
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        tab_to(guest, page.get_by_role("button", name="Place", exact=True))
        page.keyboard.press("Enter")
        expect(page.get_by_role("list", name="Cards on the board")).to_contain_text(f"{place}: ")
        expect(page.get_by_role("heading", name="Your ships")).to_be_focused()

        tab_to(guest, moves.first)
        move = moves.first.inner_text()
        page.keyboard.press("Enter")
        expect(voice).to_contain_text(f"Done: {move}")
        tab_to(guest, end)
        page.keyboard.press("Enter")
        expect(voice).to_contain_text("Round 2")
        expect(voice).to_contain_text(re.compile(r" bot .*\([A-P]\d+\)"))
        expect(end).to_be_focused()

        while guest.wait_for_turn():  # A screen reader can jump to any control.
            expect(title).to_have_text("Your turn")
            if end.count() and end.is_disabled():
                safe = moves.filter(has_not_text="lost")
                next((one.first for one in (safe, moves) if one.count()), button("Refuel turn")).press("Enter")
            else:
                button(re.compile("^(End turn|Really end)")).press("Enter")
        expect(title).to_have_text(re.compile("wins?"))
        expect(voice).to_contain_text(title.inner_text())
        expect(title).to_be_focused()
        expect(page.get_by_role("list", name="Score").get_by_role("listitem")).to_have_count(2)
        assert_accessible(guest)
        assert game.wait_event("over")
        tab_to(guest, button("Rematch"))
        page.keyboard.press("Enter")
        expect(page.get_by_role("main")).to_contain_text("Round 1")
