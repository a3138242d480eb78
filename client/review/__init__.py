"""Looking back at a match: its replay, its review and a second try."""
