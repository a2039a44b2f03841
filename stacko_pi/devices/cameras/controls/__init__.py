"""Keeps a live camera's exposure, colours and focus steady."""
