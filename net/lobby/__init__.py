"""Agreeing on seats and rules before a match."""
