"""Training the networks, and the printable placement mat."""
