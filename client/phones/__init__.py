"""Seats that are played in a browser. Like `table`, it has no pixels in it."""
