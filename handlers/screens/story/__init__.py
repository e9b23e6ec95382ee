"""The screens of a finished game: its ending and its replay."""
