"""The bytes in golden-v1.json, and the players who signed them."""

import json
from pathlib import Path

from net.log.genesis import Genesis, SeatConfig
from net.wire.identity import Identity

GOLDEN = {
    name: bytes.fromhex(data)
    for name, data in json.loads(Path(__file__).with_name("golden-v1.json").read_bytes()).items()
}
PEERS = [Identity(bytes([number]) * 32) for number in (1, 2)]


def genesis_of(options, start=None):
    seats = (SeatConfig("Zoë", "Zarv", 0), SeatConfig("Player 2", "Cyra", 1), SeatConfig("Easy bot", "Vora", 0, "easy"))
    return Genesis(bytes(range(16)), "Friday", options, 45, True, start, tuple(peer.key for peer in PEERS), seats)
