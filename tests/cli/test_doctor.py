import io
import json
import re
import sys
from pathlib import Path

import pytest

from stacko_pi.cli import main
from stacko_pi.doctor import CHECKS, libraries
from tests.standin.programs import only_programs


@pytest.fixture
def doctor(tmp_path, capsys):
    def run(*arguments, settings=""):
        (path := tmp_path / "settings.toml").write_text(settings)
        with pytest.raises(SystemExit) as caught:
            main(["doctor", "--settings", str(path), *arguments])
        return caught.value.code, *capsys.readouterr()

    return run


def test_when_all_is_well(doctor):
    code, out, _ = doctor("Settings", "libraries")
    assert (code, out.splitlines()[-1]) == (0, "Nothing failed (ok: 2).")


def test_broken_settings_fail_as_plain_text_and_the_rest_goes_on(doctor):
    code, out, _ = doctor("settings", "libraries", settings='[page]\n"[red]\\u001b" = 1')
    assert code == 1
    assert out.startswith("FAIL  settings") and "page.[red]" in out and "\x1b" not in out
    assert "Fix:" in out and "ok    libraries" in out


def test_a_check_that_breaks_down_stops_no_other(doctor, monkeypatch):
    monkeypatch.setattr(libraries, "_copies", lambda _: 1 / 0)
    code, out, _ = doctor("--json", "libraries", "page", settings="page.enabled = false")
    findings = [json.loads(line) for line in out.splitlines()]
    assert [(each["check"], each["verdict"]) for each in findings] == [("libraries", "failed"), ("page", "unchecked")]
    assert code == 1 and "ZeroDivisionError" in findings[0]["text"]


@pytest.mark.parametrize(("typed", "code", "begins"), [("\n", 0, "ok"), ("N\n", 0, "WARN"), ("", 130, "")])
def test_it_asks_at_the_terminal(doctor, tmp_path, monkeypatch, typed, code, begins):
    only_programs(tmp_path, monkeypatch, espeak_ng="")
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    result, out, err = doctor("--ask", "speaker")
    assert (result, "".join(out.split()[:1])) == (code, begins)
    assert "Did you hear" in err


def test_an_unknown_check_lists_the_real_ones(doctor):
    code, _, err = doctor("camra")
    assert code == 2
    assert all(name in err for name in CHECKS)


def test_the_manual_lists_every_check_in_order():
    manual = (Path(__file__).parents[2] / "docs/troubleshooting.md").read_text("utf-8")
    assert tuple(re.findall(r"(?m)^\| `(\w+)` \|", manual)) == CHECKS
