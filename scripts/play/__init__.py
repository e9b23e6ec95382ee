"""Measurements of what players meet: how often they wait, how long a game takes, and what fits a phone."""
