"""The bots' portraits, which bake_art.py writes."""
