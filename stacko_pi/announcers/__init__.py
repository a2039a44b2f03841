"""Listeners that put the calls on lamps and buzzer and into words. They never decide anything."""
