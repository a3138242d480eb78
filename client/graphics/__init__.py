"""Turns boxes, pictures and text into a list of quads. Needs no window."""
