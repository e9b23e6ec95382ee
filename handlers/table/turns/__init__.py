"""A running game: what a move does to the table, and the choices and talk around it."""
