"""Cameras, lamps, buzzer, buttons, motion sensors, the speaker and the system they run on."""
