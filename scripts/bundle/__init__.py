"""Builds the standalone game for the system that it runs on."""
