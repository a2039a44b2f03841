"""The lamps, buzzer, buttons, motion sensors and hand rests, on their pins."""
