"""Panels that open over a screen and leave it as it was."""
