"""Who is playing: what the rests, the overhead view and the side camera each say, weighed together in `who`."""
