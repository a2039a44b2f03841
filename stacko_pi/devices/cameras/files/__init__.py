"""Photographs and videos, in place of a live camera."""
