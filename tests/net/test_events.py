"""The JSON lines that a peer prints."""

import json

from client.cli.peer_events import EventPrinter
from net.types.requests import PlayAgain
from tests.net.simulator.party import cached_curve, finish, get_ready, lobby, writer_first


def test_each_event_is_printed_once_in_order_through_a_rewind_and_a_rematch(capsys):
    with cached_curve():
        network, machines = lobby(3, patience=0)
        get_ready(machines)
        network.run(5)
        lone, *others = writer_first(machines)
        printer = EventPrinter()
        lone.after_each_step = lambda machine: printer.show(machine.seen)
        network.cut([lone], others)
        lone.take_turn()
        others[0].votes = others[1].votes = True
        network.run(20)
        network.heal()
        finish(machines)
        end = lone.seen
        lone.ask(PlayAgain())
        network.run(1)
    events = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    main = [event for event in events if event["event"] not in ("chat", "trouble")]
    kinds = ["lobby", "start", "turn", "rewind", *["turn"] * len(end.turns), "over", "lobby"]
    assert [event["event"] for event in main] == kinds
    assert (main[1]["match"], [main[1]["home"]]) == (end.match_id, list(end.hands))
    assert main[2]["seq"] == main[3]["seq"] == 15
    assert [(event["seq"], event["state"]) for event in main[4:-2]] == [(t.seq, t.state_hash) for t in end.turns]
    assert main[-2]["state"] == end.state_hash and set(main[-2]["result"]) == {"scores", "winners"}
    assert {"returned", "out_of_reach"} <= {event.get("code") for event in events}
    assert [event.get("text") for event in events].count(f"{lone.name} is back in the game.") == 1
