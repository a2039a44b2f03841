"""Trains the three networks from rendered scenes: `python -m calibration.training`."""
