"""Journals and replays."""
