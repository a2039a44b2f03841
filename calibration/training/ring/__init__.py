"""The network that finds each hand from above, whether it touches, and whose it is."""
