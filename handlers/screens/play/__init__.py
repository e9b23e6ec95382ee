"""The screens of a running game: the board, a player's panel, and the answers to taps."""
