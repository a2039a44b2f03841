"""Measures the referee on seeded simulated games: `stacko bench`."""
