"""Plays the real rules forward from what one seat knows, and has the model judge where they lead."""
