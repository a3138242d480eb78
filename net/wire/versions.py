"""The two versions. Each rises on its own, so that a new frame or a new house rule changes no stored match."""

# The handshake and the frames. Peers with different link versions refuse each other.
LINK_VERSION = 3

# The genesis, entries and notices. New matches use this one; every earlier one is read and resumed for ever.
LOG_VERSION = 1

# How a hello and a genesis name the game. The rules have no version: they change only by house rules.
RULES_ID = bytes.fromhex("d127883f0c10eb075381a44b47b06a4503a79607bf3500115f7569d4e6fd52ab")
