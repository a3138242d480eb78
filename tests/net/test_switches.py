"""The lobby's switches: shared by the table, kept by a rematch, and absent from a genesis at their defaults."""

from dataclasses import replace
from itertools import product

import pytest

from net.log.genesis import OtherVersion, read_genesis
from net.types.requests import PlayAgain, SetSwitches
from net.types.switches import Switches
from net.wire.codec import Malformed, decode, encode
from tests.net.golden import GOLDEN
from tests.net.simulator.party import cached_curve, finish, get_ready, lobby

STORED = decode(GOLDEN["genesis"])


def test_every_setting_reads_back_under_an_id_of_its_own():
    released = read_genesis(STORED)
    assert released.switches == Switches(routes=True, hints=False, share_result=False)
    flags = sum(isinstance(default, bool) for default in Switches())
    settings = [Switches(*values) for values in product((False, True), repeat=flags)]
    read = [read_genesis(decode(encode(replace(released, switches=one).value))) for one in settings]
    assert [genesis.switches for genesis in read] == settings
    assert len({genesis.id for genesis in read}) == len(settings)


@pytest.mark.parametrize("tail", [[[]], [["routes", "hints"]], [["hints", "hints"]], [[1]], ["hints"], [["hints"], 0]])
def test_a_setting_has_one_spelling(tail):
    with pytest.raises(Malformed) as refusal:
        read_genesis([*STORED, *tail])
    assert not isinstance(refusal.value, OtherVersion)


def test_an_unknown_switch_is_another_version():
    with pytest.raises(OtherVersion):
        read_genesis([*STORED, ["a later switch"]])


def test_only_the_host_sets_them_a_change_clears_ready_and_a_rematch_keeps_them():
    wanted = Switches(routes=False, hints=True)
    with cached_curve():
        network, (opener, player) = lobby(2)
        player.ask(SetSwitches(wanted))
        get_ready([player])
        network.run(1)
        assert opener.seen.switches == player.seen.switches == Switches()
        opener.ask(SetSwitches(wanted))
        network.run(1)
        assert player.seen.switches == wanted and player.seen.unready_reason.code == "rules_changed"
        get_ready([opener, player])
        finish([opener, player])
        assert opener.seen.switches == player.seen.switches == wanted
        player.ask(PlayAgain())
        network.run(2)
        assert player.seen.hosting and player.seen.switches == wanted
