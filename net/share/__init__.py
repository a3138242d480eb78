"""Handing the standalone game to guests: its archives, and the server of the download page."""
