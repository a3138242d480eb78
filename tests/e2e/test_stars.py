"""Stars and the crown, in the real window's pixels."""

from client.board.geometry import centre
from client.graphics.palette import CAUTION
from core.hexes import STANDARD_SIZE, grid_of
from tests.client.desk import PuppetSession
from tests.client.hands import on_page
from tests.client.play.paced_duels import duel
from tests.e2e.launching import ROBOT, player
from tests.e2e.robot import report, see

GOLD = tuple(round(255 * part) for part in CAUTION[:3])
PLANETS = [{"at": [4 + 3 * stars, 4], "stars": stars} for stars in range(4)]


def count_the_gold(app):
    for preset in ("party", "classic"):
        app.enter_session(
            PuppetSession.playing(duel(planets=[*PLANETS, {"at": [8, 8], "owner": "Cyra"}], preset=preset))
        )
        yield "move", (2, 2)
        yield "wait", lambda: app.screens[-1].table.match.turn and app.now > app._changed_at + 0.3
        picture = yield from see(app)
        pixels = ((x, y) for x in range(picture.width) for y in range(picture.height))
        gold = [app.canvas.to_design(*pixel) for pixel in pixels if picture.getpixel(pixel) == GOLD]
        stars = []
        for planet in PLANETS:
            x, y = centre(grid_of(*STANDARD_SIZE), grid_of(*STANDARD_SIZE).cell(*planet["at"]))
            x, y = on_page(app, (x, y - 30))
            # A star's body is the only part that is solid gold two pixels above its middle.
            columns = {round(a) for a, b in gold if abs(a - x) < 30 and abs(b - y) < 1}
            stars.append(sum(column - 1 not in columns for column in columns))
        rows = {home: app.control(f"Row of {home}").rect for home in ("Zarv", "Cyra")}
        crowned = [home for home, row in rows.items() if any(row._replace(height=24).holds(at) for at in gold)]
        report(preset, stars=stars, crowned=crowned)
        app.go_home()


def test_planets_show_their_stars_where_they_count_and_the_leader_a_crown(make_screen, tmp_path):
    with make_screen(1600, 900).spawn(
        *ROBOT, f"{__name__}:count_the_gold", *player(tmp_path), "--no-discovery"
    ) as window:
        party, classic = window.wait_event("party", 120), window.wait_event("classic", 120)
    assert (party["stars"], classic["stars"]) == ([0, 1, 2, 3], [0, 0, 0, 0])
    assert party["crowned"] == classic["crowned"] == ["Cyra"]
