"""The bots' names, faces and reactions."""

import sys

import pytest
from PIL import Image

from client.graphics.palette import CAUTION, DANGER
from client.match.panels.reactions import moods_after
from client.text.names import bot_words
from client.text.people import People
from client.ui.faces import draw_face
from core.actions import Refuel
from core.bots.levels import LADDER, LEVELS
from core.state import HOMES
from net.types.snapshots import Seat
from tests.client.desk import PuppetSession
from tests.client.ladder_scenes import CAPTURE, game_bots_react, raid, sit_among_bots
from tests.support.processes import run


def test_every_bot_has_a_name_of_its_own_and_none_is_a_planets():
    names = {People((Seat("Cyra", "Bot", level),)).name_of("Cyra") for level in LEVELS}
    assert len(names) == len(LEVELS) and names.isdisjoint(HOMES)


@pytest.mark.parametrize("mood", ["calm", "glad", "upset"])
def test_every_step_has_a_face_of_its_own(desk, mood):
    canvas = desk.app.drawn_canvas()
    canvas.atlas.take_uploads()
    for level in LEVELS:
        draw_face(canvas, (50, 50), 31, level, mood)
    assert len({upload.pixels for upload in canvas.atlas.take_uploads()}) == len(LADDER) + 1


def test_the_match_names_a_bot_and_says_how_it_plays(desk):
    game_bots_react(desk)
    desk.wait(7)
    desk.use("Log")
    assert "Grog captured Cyra" in desk.text and "Pip is thinking" in desk.text
    assert bot_words("level5").about in desk.app.control("Row of Zarv").tip


def test_a_capture_is_felt_for_one_round(desk):
    session, felt = sit_among_bots(desk), []
    for turn in (CAPTURE, [Refuel(1)], [Refuel(2)], [Refuel(0)]):
        session.play(turn)
        felt.append(moods_after(session.now.turns, 3))
    assert felt == [{"Zarv": "glad", "Cyra": "upset"}] * 3 + [{}]


def test_a_lost_ship_upsets_its_owner_and_cheers_the_others():
    position = raid() | {"cards": [{"at": [8, 6], "card": "blackhole"}]}
    position["ships"][0]["at"] = [7, 6]
    session = PuppetSession.playing(position)
    session.play([CAPTURE[0], CAPTURE[-1]])
    assert moods_after(session.now.turns, 3) == {"Zarv": "upset", "Cyra": "glad", "Nexar": "glad"}


def test_the_real_window_shows_each_sign_in_its_bots_row(desk, screen, tmp_path):
    run(sys.executable, "-m", "tests.client.photograph", tmp_path, "1280x720", "game_bots_react", env=screen.env)
    picture = Image.open(tmp_path / "game_bots_react.png").convert("RGB")
    game_bots_react(desk)

    def signs(home):
        x, y, _, height = desk.app.control(f"Row of {home}").rect
        counts = {colour: count for count, colour in picture.crop((x - 6, y, x + 16, y + height / 2)).getcolors(9999)}
        return [ink for ink in (CAUTION, DANGER) if counts.get(tuple(round(255 * band) for band in ink[:3]), 0) > 40]

    assert [signs(home) for home in ("Zarv", "Cyra", "Nexar")] == [[CAUTION], [DANGER], []]
