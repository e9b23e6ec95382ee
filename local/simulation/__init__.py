"""Whole games on a virtual clock, through the real handlers, with in-memory adapters and seeded faults."""
