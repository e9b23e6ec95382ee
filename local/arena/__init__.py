"""Seeded matches between computer players."""
