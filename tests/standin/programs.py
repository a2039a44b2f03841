"""System programs that a test must never really run."""

import shutil
from pathlib import Path

SHELL = shutil.which("sh")


def only_programs(folder: Path, monkeypatch, **scripts):
    """Leaves nothing on the PATH but these shell scripts. Each notes its arguments, one a line, in NAME.arguments."""
    for name, script in scripts.items():
        program = folder / name.replace("_", "-")
        program.write_text(f'#!{SHELL}\nprintf "%s\\n" "$@" >"$0.arguments"\n{script}\n')
        program.chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))
