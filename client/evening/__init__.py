"""The evening in the window: attending the room, the ranking's rows, and what a projector follows."""
