"""Draws the hexes and all that is on them."""
