"""Moments, owners' colours and the projector's ships, in the real window's pixels."""

import math

from PIL import Image

from client.board.geometry import STEP, centre
from client.evening.projector import ProjectorScreen
from client.graphics.palette import PLAYER
from client.graphics.shapes import polar
from client.table.moments import Kind
from client.table.table import Table
from tests.client.moment_scenes import turn_with
from tests.client.team_scenes import team_match
from tests.e2e.launching import ROBOT, player
from tests.e2e.robot import report, see


def _pixel(app, picture, at):
    canvas = app.canvas
    shrunk = picture.width / canvas.pixels[0]
    place = zip(canvas.origin, canvas.lens.to_screen(at), strict=True)
    return picture.convert("RGB").getpixel(
        tuple(int((origin + axis * canvas.scale) * shrunk) for origin, axis in place)
    )


def look_at_moments(app):
    seen = {}
    app.change_settings(reduced_motion=False, animation_speed=100)
    for kind in (Kind.COLONY, Kind.HOME):
        session, actions = turn_with(kind)
        app.enter_session(session)
        yield "wait", lambda: app.now > app._changed_at + 0.3
        grid, table = session.state.board.grid, app.screens[-1].table
        planet, before = centre(grid, grid.cell(8, 4)), (yield from see(app))
        session.play(actions)
        table.update(session.now, app.now)
        now, app.screens[-1].tick = app.now, lambda: True  # The frame is held.
        while not (table.view().beat.moment and table.view().progress > 0.45):
            table.update(session.now, now := now + 0.02)
        during = yield from see(app)
        rings = [polar(*planet, ring * STEP, 300) for ring in (1, 3)]
        lit = [_pixel(app, during, at)[2] - _pixel(app, before, at)[2] for at in rings]
        table.match.skip_animation()
        table.update(session.now, now + 9)
        after, globe = (yield from see(app)), (planet[0] - 6, planet[1] - 4)
        seen[kind.name] = {"lit": lit, "before": _pixel(app, before, globe), "after": _pixel(app, after, globe)}

    session, projector = team_match(people=()), ProjectorScreen(app)
    app.go_home()
    projector._table, projector.tick = Table(session.now, app.now, app), lambda: False
    app.show(projector)
    yield "wait", lambda: app.now > app._changed_at + 0.3
    picture, state = (yield from see(app)), session.state
    small = picture.resize((picture.width // 4, picture.height // 4), Image.Resampling.BOX)
    cells = [ship.at for ship in state.ships]
    alone = [ship for ship in state.ships if cells.count(ship.at) == 1 and ship.at not in state.board.planet_at]
    spots = [(ship.owner, centre(state.board.grid, ship.at)) for ship in alone]
    ships = [(owner, [_pixel(app, small, polar(*at, 7, turn)) for turn in range(0, 360, 90)]) for owner, at in spots]
    report("seen", **seen, ships=ships)


def _whose(pixel):
    return min(PLAYER, key=lambda home: math.dist(pixel, [255 * part for part in PLAYER[home][:3]]))


def test_a_home_outshines_a_colony_and_ships_show_at_a_quarter_of_the_size(make_screen, tmp_path):
    with make_screen().spawn(*ROBOT, f"{__name__}:look_at_moments", *player(tmp_path), "--no-discovery") as window:
        seen = window.wait_event("seen", 120)
    colony, home = seen["COLONY"], seen["HOME"]
    assert colony["lit"][0] > 40 and colony["lit"][1] < 10 and home["lit"][1] > 30, seen
    assert home["before"][0] > home["before"][2] and home["after"][2] > 2 * home["after"][0], seen
    assert len({owner for owner, _ in seen["ships"]}) >= 4
    assert all(_whose(pixel) == owner for owner, pixels in seen["ships"] for pixel in pixels), seen
