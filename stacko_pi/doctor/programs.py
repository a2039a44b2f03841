"""Asks the system's own programs."""

import subprocess


def output_of(*command: str) -> str | None:
    """None if the program is missing, fails or hangs."""
    try:
        return subprocess.run(command, capture_output=True, check=True, timeout=10, errors="replace").stdout
    except (OSError, subprocess.SubprocessError):
        return None
