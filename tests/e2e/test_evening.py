"""A small evening between real processes. whole_evening.py has the large one."""

from tests.e2e import party
from tests.support.processes import GAME

BOT = ("--bot", "easy", "--pace", 0, "--json")


def test_bots_play_an_evening_that_its_organiser_has_left_and_later_amends(lan, tmp_path):
    *hosts, desk, latecomer = lan(4)
    olga = ("--data-dir", tmp_path / "olga", "--json")
    plan = ("=Cup", "--rounds", 1, "--players", 2, "--rule", "clock=1", "--name", "Olga")
    start = desk.spawn(*GAME, "evening", "start", *plan, *olga)
    bots = [
        host.spawn(*GAME, "join", "--evening", *BOT, "--name", name, "--data-dir", tmp_path / name)
        for host, name in zip(hosts, ("Ann", "Bob"), strict=True)
    ]
    assert start.wait() == 0 and sorted(start.events()[-1]["tables"][0]["players"]) == ["Ann", "Bob"], start
    assert [bot.wait(180) for bot in bots] == [0, 0] and [bot.stderr for bot in bots] == ["", ""]
    assert [lobby["game"] for lobby in bots[0].events("lobby")] == ["Heat 1, table 1", "The final"]
    end, other = (bot.events("evening")[-1] for bot in bots)
    assert end["stage"] == "finished" and len(end["podium"]) == 2 and end["podium"] == other["podium"]
    heat, final = end["matches"]
    assert [match["match"] for match in (heat, final)] == [event["match"] for event in bots[1].events("start")]

    source = hosts[0].spawn(*GAME, "standings", "--wait", 300, "--data-dir", tmp_path / "Ann")
    refused = hosts[1].run(*GAME, "evening", "strike", heat["match"], "--wait", 0, "--data-dir", tmp_path / "Bob")
    assert refused.status == 1 and "Only the organiser" in refused.stderr
    struck = desk.run(*GAME, "evening", "strike", heat["match"][:6], "--wait", 5, *olga)
    assert struck.status == 0 and [match["struck_by"] for match in struck.events()[0]["matches"]] == ["Olga", None]
    ranking = party.standings(latecomer, tmp_path / "late", "--wait", 5)
    assert {row[1]: row[4] for row in ranking} == {one["name"]: one["points"] for one in final["places"]}
    source.kill()
    for flags in ((), ("--evening", "=cup"), ("--evening", end["date"])):
        assert party.standings(latecomer, tmp_path / "late", "--no-discovery", *flags, days=2) == ranking
    assert (tmp_path / "Ann/player.key").stat().st_mode & 0o077 == 0 and not list(tmp_path.glob("*/errors.log"))


def test_a_player_who_missed_the_end_is_told_so_and_later_gets_the_result(lan, tmp_path):
    hosts = lan(3)
    flags = [(*BOT, "--patience", 1, "--data-dir", tmp_path / str(number)) for number in range(3)]
    opener = hosts[0].spawn(*GAME, "host", *flags[0], "--players", 3, "--rule", "clock=2", "--password", "sesame")
    address = f"{hosts[0].address}:{opener.wait_event('lobby')['port']}"
    guest, victim = (
        hosts[n].spawn(*GAME, "join", address, *flags[n], "--password", "sesame", "--pace", n) for n in (1, 2)
    )
    victim.wait_event("turn")
    victim.kill()
    assert [survivor.wait(180) for survivor in (opener, guest)] == [0, 0]  # They leave once the result is confirmed.

    resumed = hosts[2].spawn(*GAME, "resume", *flags[2], "--patience", 60)
    resumed.wait_for(lambda: "nobody_found" in [event["code"] for event in resumed.events("trouble")])
    hosts[1].spawn(*GAME, "standings", "--wait", 120, "--data-dir", tmp_path / "1")
    assert resumed.wait() == 0 and resumed.events("over")[0]["state"] == opener.events("over")[0]["state"]
    assert not list(tmp_path.glob("2/matches/*.journal")) and not list(tmp_path.glob("*/evenings/*/*"))
