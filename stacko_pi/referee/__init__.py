"""The rules of the game: no I/O, no clock, no numpy."""
