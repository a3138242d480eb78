"""An evening as the client sees it: first what its items say, then who is in the room."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from net.evening.company import Neighbour
from net.evening.items import ID_SIZE, MATCH_PART, ItemKind, SignedAct, acts_of, split
from net.evening.ledger import Ledger, stored_evenings
from net.evening.old_evening import old_evenings
from net.evening.ranking import Played, matches_of, once_each, standings_of, tags_for
from net.evening.tournament import Tournament
from net.types.environment import Disk
from net.types.evening import DOINGS, Act, ActKind, Doing, Evening, EveningMatch, Person, Placing, Round, Stage, Table


def past_evenings(disk: Disk) -> list[Evening]:
    """Newest first. On one day, an organised evening comes before the matches that were played around it."""
    converted = {ledger.id: ledger for ledger in old_evenings(disk)}
    ledgers = [Ledger(disk, about) for about in stored_evenings(disk) if about.evening not in converted]
    evenings = [recorded(ledger, tournament_of(ledger)) for ledger in (*converted.values(), *ledgers)]

    def age(evening: Evening) -> tuple[str, bool, float]:
        times = [*(match.began for match in evening.matches), *(act.at for act in evening.acts)]
        return evening.date, bool(evening.plan and evening.matches), max(times)

    return sorted((evening for evening in evenings if evening.matches or evening.plan), key=age, reverse=True)


def tournament_of(ledger: Ledger) -> Tournament | None:
    return Tournament(ledger.charter, ledger.items.values()) if ledger.charter else None


def recorded(ledger: Ledger, tournament: Tournament | None) -> Evening:
    items = ledger.items.values()
    renames = [act for act in acts_of(ledger.id, items) if act.is_rename]
    played = tournament.matches if tournament else once_each(matches_of(items, renames))
    names = {one.player: one.name for match in played for one in match.entrants}
    tags = tags_for(
        names | ({player: entry.name for player, entry in tournament.entries.items()} if tournament else {})
    )

    def listed(match: Played) -> EveningMatch:
        outcome = match.outcome
        placings = tuple(Placing(one.player, one.name, tags[one.player], *one[3:]) for one in match.entrants)
        table = tournament.tables[outcome.table].number if tournament else 0
        where = match.round, table, match.final, match.struck_by
        return EveningMatch(outcome.match.hex(), placings, ledger.replay_path(outcome.id), match.began, *where)

    evening = Evening(
        id=ledger.id.hex(),
        date=ledger.about.day,
        name=ledger.about.name,
        standings=standings_of(played, tags),
        matches=tuple(map(listed, played)),
        missing=_missing(ledger),
    )
    evening = _organised(evening, tournament, tags) if tournament else evening
    return replace(evening, missing=evening.missing or int(ledger.is_damaged))


def attended(evening: Evening, computers: Sequence[Neighbour]) -> Evening:
    """The first of `computers` is this one. All are in that evening."""
    own, *others = computers
    # Whoever is linked only to a neighbour, as across a router, is here too.
    doings: dict[bytes, Doing] = {player: "free" for one in others for player in split(one.here.sees, ID_SIZE)}
    reach = {one.key: {*split(one.here.sees, ID_SIZE), *one.players} for one in computers if one.players}
    for one in sorted(computers, key=lambda one: DOINGS.index(one.here.doing)):
        doings |= dict.fromkeys(one.players, one.here.doing)
    local, people = own.players, evening.people
    if not evening.plan:
        found = {player: (name, one.key) for one in computers for player, name in one.players.items()}
        tags = tags_for({row.player: row.name for row in evening.standings} | {p: one[0] for p, one in found.items()})
        people = _by_name([Person(one, name, tags[one], computer=key) for one, (name, key) in found.items()])
    now = {one.player: one._replace(doing=doings.get(one.player), local=one.player in local) for one in people}

    def live(table: Table) -> Table:
        players = {person.player for person in table.people}
        there = [one for one in computers if one.here.table == table.id and players & one.players.keys()]
        is_playing = not table.match and any(one.here.doing == "playing" for one in there)
        present = players & doings.keys()
        hosts = [one for one in there if one.here.port and one.here.doing == "waiting"]
        lobbies = {player: (one.host, one.here.port) for one in hosts if one.host for player in one.players}
        return table._replace(
            people=tuple(now[one.player]._replace(lobby=lobbies.get(one.player)) for one in table.people),
            state="playing" if is_playing else table.state,
            arrived=frozenset(player for one in there for player in one.players if player in players),
            hubs=frozenset(one.computer for one in table.people if present <= reach.get(one.computer, set())),
        )

    rounds = tuple(one._replace(tables=tuple(map(live, one.tables))) for one in evening.rounds)
    return replace(evening, people=tuple(now.values()), rounds=rounds)


def _missing(ledger: Ledger) -> int:
    held = {identifier[MATCH_PART] for identifier in ledger.items if identifier[0] == ItemKind.RESULT}
    results = {identifier[MATCH_PART] for identifier in ledger.lacking if identifier[0] == ItemKind.RESULT}
    # A claim or an act can change the ranking as much as a match.
    return len(results - held) or int(any(identifier[0] != ItemKind.RESULT for identifier in ledger.lacking))


def _organised(evening: Evening, tournament: Tournament, tags: dict[bytes, str]) -> Evening:
    charter, plan = tournament.charter, tournament.plan
    people = {
        player: Person(player, entry.name, tags[player], withdrawn=not tournament.is_in(player), computer=entry.key)
        for player, entry in tournament.entries.items()
    }

    def table(identifier: str) -> Table:
        seating = tournament.tables[identifier]
        seated = tuple(people[player] for player in seating.players if tournament.is_in(player))
        results = [match for match in tournament.matches if match.outcome.table == identifier]
        results = [match for match in results if not match.struck_by] or [one for one in results if not one.final]
        return Table(
            seating.number,
            seated,
            plan.switches._replace(table=identifier),
            "done" if results or len(seated) < 2 else "waiting",
            match=results[0].outcome.match.hex() if results else "",
        )

    def shown(act: SignedAct, author: str) -> Act:
        subject = people[act.subject].name if act.subject in people else act.subject.hex() or act.text
        return Act(cast("ActKind", act.deed), author, subject, act.number, act.at)

    rounds = [Round(n, tuple(map(table, ids)), n > plan.rounds) for n, ids in enumerate(tournament.rounds, 1)]
    acts = [Act("start", charter.organiser, at=charter.at), *(shown(*order) for order in tournament.orders)]
    announcement = next((act for act in reversed(acts) if act.kind == "announce"), None)
    stage: Stage = "gathering" if not rounds else "final" if rounds[-1].final else "rounds"
    finish = tournament.last_order("finish")  # Its word on what is whole ends the wait for items that nobody has.
    return replace(
        evening,
        date=charter.day,
        name=plan.name,
        stage="finished" if tournament.is_finished else stage,
        missing=max(0, finish.number - len(evening.matches)) if finish else evening.missing,
        people=_by_name(list(people.values())),
        plan=plan,
        organiser=charter.organiser,
        deputy=tournament.deputy.name if tournament.deputy else "",
        rounds=tuple(rounds),
        acts=tuple(acts),
        paused_by="" if tournament.is_finished else tournament.paused_by,
        announcement=announcement if announcement and announcement.subject else None,
    )


def _by_name(people: list[Person]) -> tuple[Person, ...]:
    return tuple(sorted(people, key=lambda person: (person.name.casefold(), person.player)))
