"""Textures, fonts, sounds and lessons, loaded as package data."""
