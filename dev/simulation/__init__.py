"""Runs the handlers in virtual time, with simulated players and seeded faults."""
