"""The built-in players: pure functions from a seat's view and a seed to a turn."""
