"""A small evening between real processes. whole_evening.py has the large one."""

from tests.e2e import party
from tests.e2e.party import Person
from tests.support.processes import GAME, wait_until

BOT = ("--bot", "easy", "--pace", 0, "--json")


def test_two_tables_a_projector_and_a_late_computer_have_one_ranking(lan, make_screen, tmp_path):
    hosts = lan(6)
    people = [Person(hosts[number], tmp_path / str(number), "Sam").arrive() for number in (0, 1)]
    projector = Person(
        hosts[2], tmp_path / "projector", "Wall", make_screen(640, 360), ("watch", "--projector")
    ).arrive()
    party.go_to_tables(people)
    party.begin(people)
    party.wait_all([projector], "projected", people[0]["match"])
    party.finish(people, 1)

    bots = [
        hosts[3].spawn(*GAME, "host", *BOT, "--rule", "clock=2", "--name", "Ann", "--data-dir", tmp_path / "ann"),
        hosts[4].spawn(*GAME, "join", *BOT, "--name", "Bob", "--data-dir", tmp_path / "bob", "--pace", 0.3),
    ]
    assert [bot.wait() for bot in bots] == [0, 0]
    everyone = [*people, projector]
    party.wait_all(everyone, "matches", 2)  # The bots have left, but their result has not.
    ranking = party.wait(everyone, lambda: party.agreed(everyone, "standings"), "one ranking")
    assert sorted(row[1:3] for row in ranking) == [["Ann", 1], ["Bob", 1], ["Sam", 1], ["Sam", 1]]
    party.wait_all([projector], "projected", None)
    projector.do(f"photograph {tmp_path / 'projector.png'}")
    assert {"Ann", "Bob", "Sam"} <= set(projector.process.wait_event("photograph")["text"].split())

    for one in (people[0], projector):
        one.process.kill()
    wait_until(lambda: party.standings(hosts[5], tmp_path / "late") == ranking, "the late computer to catch up")
    people[1].process.kill()
    assert party.standings(hosts[5], tmp_path / "late", "--no-discovery") == ranking
    assert (tmp_path / "ann/player.key").stat().st_mode & 0o077 == 0 and not list(tmp_path.glob("*/errors.log"))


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
    assert (opener.wait(), guest.wait()) == (0, 0)

    alone = hosts[2].run(*GAME, "resume", *flags[2])
    assert alone.status == 1 and "no computer has this match's result" in alone.stderr

    hosts[1].spawn(*GAME, "standings", "--wait", 120, "--data-dir", tmp_path / "1")
    resumed = hosts[2].run(*GAME, "resume", *flags[2], "--patience", 60)
    assert resumed.status == 0 and resumed.events("over")[0]["state"] == opener.events("over")[0]["state"]
    assert not list(tmp_path.glob("2/matches/*.journal")) and not list(tmp_path.glob("*/evening/*"))
