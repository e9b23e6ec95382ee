"""Checks of a bot against Telegram: how its updates arrive, and how its messages behave."""
