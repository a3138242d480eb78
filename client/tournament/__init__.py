"""Bots as the command line names them: built in, or a program in any language."""
