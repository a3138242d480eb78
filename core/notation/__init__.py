"""Positions and actions as JSON values."""
