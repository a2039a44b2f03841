"""The networks that say how many hands are on the tower, one for each view."""
