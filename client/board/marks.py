"""What is drawn over the board for information, fainter than the pieces: trails, voyages and a rival's reach."""

import math
from collections.abc import Iterator
from functools import lru_cache

from client.board.geometry import RADIUS, centre
from client.board.routes import trace
from client.board.tags import Tag
from client.graphics import shapes
from client.graphics.palette import PLAYER, SPACE, TEXT, WARP, Colour, fade, mix
from client.graphics.shapes import Point, between
from client.table.recent import Trail
from client.table.view import Course
from client.table.ways import Leg
from client.text.catalogue import tr_context
from client.ui import icons
from client.ui.canvas import Canvas
from core.board import Board
from core.events import Placed
from core.hexes import Grid
from core.navigation.reach import reach
from core.state import State

_reach = lru_cache(maxsize=4)(reach)


def draw_trails(canvas: Canvas, grid: Grid, trails: tuple[Trail, ...]) -> None:
    """Each widens towards its ship, which tells it from the dotted line ahead."""
    for trail in trails:
        path = trace(grid, trail.steps, canvas.seamless)
        colour = mix(SPACE, PLAYER[trail.owner], 0.42 if trail.fresh else 0.24)
        for index, (start, end) in enumerate(path.legs):
            canvas.line(start, end, colour, 1.5 + 2.5 * (index + 1) / len(path.legs))
        for start, end in path.jumps:
            _dashes(canvas, start, end, fade(WARP, 0.25), 1.2)
        for ring in path.rings:
            canvas.disc(ring, 4, SPACE, colour, 1.6)
        canvas.disc(path.legs[0][0], 3.5, colour)


def draw_new_cards(canvas: Canvas, grid: Grid, cards: tuple[Placed, ...]) -> None:
    for card in cards:
        canvas.shape(shapes.HEXAGON, centre(grid, card.at), RADIUS - 2.5, fade(PLAYER[card.player], 0.8), stroke=1.6)


def new_card_tags(grid: Grid, cards: tuple[Placed, ...]) -> Iterator[Tag]:
    for card in cards:
        yield Tag(centre(grid, card.at), tr_context("card", "new"), PLAYER[card.player], home=card.player)


def draw_reach(canvas: Canvas, state: State, rival: str) -> None:
    stops, landings = _reach(state, rival)
    taken = {*state.board.planet_at, *state.board.card_at, *(ship.at for ship in state.ships)}
    for cell in stops:
        at = centre(state.board.grid, cell)
        if cell in landings:
            canvas.disc(at, 37, fade(PLAYER[rival], 0.22), PLAYER[rival], 2)
        canvas.shape(shapes.HEXAGON, at, RADIUS - 2, fade(PLAYER[rival], 0.2))
        if cell not in taken:
            icons.emblem(canvas, at, 4, rival)


def draw_course_lines(canvas: Canvas, grid: Grid, courses: tuple[Course, ...]) -> None:
    for course in courses:
        path, colour = trace(grid, course.events, canvas.seamless), _colour(course)
        for start, end in path.legs:
            if course.loud:
                canvas.line(start, end, colour, 2.6)
            else:
                _dashes(canvas, start, end, colour, 2)
        for start, end in path.jumps:
            _dashes(canvas, start, end, fade(WARP, 0.9 if course.loud else 0.5), 2)
        for ring in path.rings:
            canvas.disc(ring, 5, SPACE, colour, 2)


def course_tags(board: Board, courses: tuple[Course, ...]) -> Iterator[Tag]:
    """Numbers the hex on which each turn ends. Turns spent in one place share a tag."""
    for course in courses:
        for cell, turns in _turns_by_hex(course.legs).items():
            unbroken = turns[-1] - turns[0] == len(turns) - 1 > 0
            text = f"{turns[0]}–{turns[-1]}" if unbroken else ", ".join(map(str, turns))
            ink = fade(TEXT, 1 if course.loud else 0.7)
            yield Tag(centre(board.grid, cell), text, _colour(course), ink, on_top=cell not in board.planet_at)


def _turns_by_hex(legs: tuple[Leg, ...]) -> dict[int, list[int]]:
    turns: dict[int, list[int]] = {}
    for turn, leg in enumerate(legs, 1):
        if leg.actions and leg.after.at is not None:
            turns.setdefault(leg.after.at, []).append(turn)
    return turns


def _colour(course: Course) -> Colour:
    return mix(SPACE, PLAYER[course.legs[0].before.owner], 0.95 if course.loud else 0.6)


def _dashes(canvas: Canvas, start: Point, end: Point, colour: Colour, width: float) -> None:
    count = max(1, round(math.dist(start, end) / 12.5))
    for dash in range(count):
        canvas.line(
            between(start, end, (dash + 0.25) / count), between(start, end, (dash + 0.7) / count), colour, width
        )
