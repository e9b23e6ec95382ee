"""What happens to a game, whoever shows it: load, apply and save, the clock, and statistics."""
