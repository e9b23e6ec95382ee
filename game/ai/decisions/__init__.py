"""Answers to each kind of prompt, worked out from the values and a forecast."""
