"""Dealing secret hands without a dealer."""
