import pytest

from stacko_pi.devices.power import PowerError, power_off
from tests.standin.programs import only_programs


def test_asks_systemd_and_never_waits_for_a_password(tmp_path, monkeypatch):
    only_programs(tmp_path, monkeypatch, systemctl="")
    power_off()
    assert (tmp_path / "systemctl.arguments").read_text().split() == ["--no-ask-password", "poweroff"]


@pytest.mark.parametrize(
    ("programs", "reason"), [({"systemctl": "echo Access denied >&2; exit 1"}, "Access denied"), ({}, "No such file")]
)
def test_a_refusal_gives_the_reason_and_the_fix(tmp_path, monkeypatch, programs, reason):
    only_programs(tmp_path, monkeypatch, **programs)
    with pytest.raises(PowerError, match=f"{reason}.*sudo poweroff"):
        power_off()
