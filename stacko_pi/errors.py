"""The root of every error that is the user's to fix."""


class StackoError(Exception):
    """Its message names the cause and the fix, and is shown as it is."""
