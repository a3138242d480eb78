"""Opponents that share no planning with the built-in bots. Each is an exec: bot: python -m tests.sparring NAME."""
