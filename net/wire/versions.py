"""The three versions. Each rises on its own, so that a new frame or a new house rule changes no stored match."""

from core.engine import REVISION

# The handshake and the frames. Peers with different link versions refuse each other.
LINK_VERSION = 3

# The genesis, entries and notices. New matches use this one; every earlier one is read and resumed for ever.
LOG_VERSION = 1

# What the engine does. New matches use this one; a stored match keeps the one that it was made with.
RULES_VERSION = REVISION

# How a hello and a genesis name each rules version: H("rules", version, board size, deck) as they were then.
RULES_IDS = {1: bytes.fromhex("d127883f0c10eb075381a44b47b06a4503a79607bf3500115f7569d4e6fd52ab")}
RULES_ID = RULES_IDS[RULES_VERSION]
