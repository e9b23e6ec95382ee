"""Around the game: lobby, seats, settings and clock. Pure: time is an argument."""
