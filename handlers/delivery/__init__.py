"""Brings the chat up to date with the saved game."""
