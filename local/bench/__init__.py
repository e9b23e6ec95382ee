"""The built artifact under Lambda's own runtime client: its speed, its memory and the cost of a game."""
