"""However crowded the board, its floating labels cover no piece and no other label."""

import random
from itertools import combinations, product

import pytest

from client.board import scene, tags
from client.board.geometry import ROW, STEP, centre
from client.graphics.painter import Label, Rect
from client.ui.team_signs import draw_team_sign
from core.actions import End, Fly, Place
from core.cards import CARD_NAMES, GRAVITY
from core.hexes import grid_of
from core.state import HOMES
from tests.client.gallery import stage
from tests.client.layout_faults import overlap

HEADINGS = "E", "SE", "SW", "W", "NW", "NE"


def crowded(dice):
    """Planets, cards and eight ships within 6 by 5 hexes, across a corner of the board."""
    cells = [[column % 16, row % 12] for column, row in product(range(-3, 3), range(-2, 3))]
    spots = dice.sample(cells, 12)
    planets = [{"at": at, "home": home} for at, home in zip(spots, ("Zarv", "Cyra", None, None), strict=False)]
    kinds = dice.choices(CARD_NAMES, k=6)
    cards = [
        {"at": at, "card": card, "dir": dice.choice(HEADINGS) if card in GRAVITY else None}
        for at, card in zip(spots[4:10], kinds, strict=True)
    ]
    free = [at for at in cells if at not in spots[4:]]
    ships = [
        {"owner": home, "at": dice.choice(free), "speed": dice.randint(1, 3), "dir": dice.choice(HEADINGS)}
        for home in HOMES * 2
    ]
    return {"players": list(HOMES), "planets": planets, "cards": cards, "ships": ships}


def collide(one, other, period=(16 * STEP, 12 * ROW)):
    shifts = product(*((-length, 0, length) for length in period))
    return any(overlap(one.grown(-0.5), Rect(other.x + x, other.y + y, *other[2:])) for x, y in shifts)


@pytest.mark.parametrize("text_size", [100, 150])
def test_no_tag_covers_another_or_any_other_lettering(desk, monkeypatch, text_size):
    def noting(canvas, *given):
        before = len(canvas.labels)
        tags.draw_tags(canvas, *given)
        floating[:] = canvas.labels[before:]
        wanted.append(len(given[-1]))

    floating, wanted, shown = [], [], 0
    monkeypatch.setattr(scene, "draw_tags", noting)
    desk.app.change_settings(text_size=text_size)
    for seed in range(25):
        state = desk.sit(crowded(random.Random(seed))).state
        labels = [label for label in desk.app.drawn_canvas().board.labels if label.text]
        pairs = [pair for pair in combinations(labels, 2) if pair[0] in floating or pair[1] in floating]
        assert [(one.text, other.text) for one, other in pairs if collide(one.rect, other.rect)] == [], seed
        faces = [centre(state.board.grid, card.at) for card in state.board.cards]
        assert not any(collide(label.rect, Rect(x - 12, y - 12, 24, 24)) for label in floating for x, y in faces), seed
        shown += len(floating)
    assert shown > 0.5 * sum(wanted) > 50


def test_the_more_important_tag_gets_the_better_spot_and_one_with_no_room_is_left_out(desk):
    state = desk.sit({"ships": [{"at": [1, 1]}]}).state
    at = centre(state.board.grid, grid_of(16, 12).cell(8, 6))
    wishes = [tags.Tag(at, f"tag {number}") for number in range(12)]
    found = list(tags.placed(tags.Pieces(state, 1), (), wishes))
    assert [tag for tag, _ in found] == wishes[: len(found)] and 2 <= len(found) < 12
    assert found[0][1].centre[0] == pytest.approx(at[0]) and found[0][1].bottom < at[1]


def test_a_new_card_under_a_planet_leaves_its_name_alone(desk):
    planets = [{"at": [6, 4], "home": "Cyra", "owner": "Cyra"}]
    ships = [{"at": [1, 1]}, {"owner": "Cyra", "at": [10, 9], "speed": 1, "dir": "E"}]
    session = desk.sit({"planets": planets, "ships": ships, "turn": "Cyra", "hands": {"Cyra": ["pulsar"]}})
    session.play([Place("pulsar", grid_of(16, 12).cell(6, 5)), Fly(1, 1, 0), End()])
    desk.wait(3)
    rects = {label.text: label.rect for label in desk.app.drawn_canvas().board.labels}
    assert not overlap(rects["new"].grown(4), rects["Cyra"])


@pytest.mark.parametrize("text_size", [100, 150])
@pytest.mark.parametrize("scene", ["game_teams", "watching_teams", "review_crowded"])
def test_team_signs_and_a_reviews_tags_cover_no_lettering(desk, monkeypatch, scene, text_size):
    def noting(canvas, at, radius, side):
        draw_team_sign(canvas, at, radius, side)
        canvas.labels.append(Label("sign", Rect(*at, 0, 0).grown(radius), None, ""))

    monkeypatch.setattr(tags, "draw_team_sign", noting)
    desk.app.change_settings(text_size=text_size)
    stage(desk, scene)
    labels = [label for label in desk.app.drawn_canvas().board.labels if label.text]
    ours = [label for label in labels if label.text in ("sign", "Played", "Better")]
    assert len(ours) >= (2 if "review" in scene else 8)
    period = desk.screen.camera.lens.period
    assert not [(a.text, b.text) for a in ours for b in labels if a is not b and collide(a.rect, b.rect, period)]
