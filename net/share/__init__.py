"""The parts of sharing the standalone game: its archive, its page and their server."""
