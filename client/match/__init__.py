"""The screen of a match, from the deal to the last turn."""
