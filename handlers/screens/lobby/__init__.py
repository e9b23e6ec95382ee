"""The screens around a game: the lobby, replies to commands, and statistics."""
