"""Quick ways to make tuples, for the engine's commonest steps."""

# `make(Ship, fields)` skips the named tuple's constructor, which is written in Python. It fills in no defaults.
make = tuple.__new__
