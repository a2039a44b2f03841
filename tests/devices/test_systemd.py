import os
import socket
from contextlib import suppress

import pytest

from stacko_pi.devices.systemd import Notifier


@pytest.fixture(params=["path", "abstract"])
def systemd(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # A socket's path must be short.
    address = "notify" if request.param == "path" else f"@stacko-test-{os.getpid()}"
    monkeypatch.setenv("NOTIFY_SOCKET", address)
    monkeypatch.setenv("WATCHDOG_USEC", "8000000")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(address.replace("@", "\0"))
        listener.setblocking(False)
        yield listener


def heard(listener):
    messages = []
    with suppress(BlockingIOError):
        while True:
            messages.append(listener.recv(1000).decode())
    return messages


def test_a_life_as_systemd_hears_it(systemd):
    notifier = Notifier()
    notifier.ready()
    for frame in range(5 * 15):
        notifier.alive(frame / 15)
        notifier.status("No camera.\nREADY=1")
    notifier.stopping()
    assert notifier.supervised
    assert heard(systemd) == ["READY=1", "WATCHDOG=1", "STATUS=No camera. READY=1", *["WATCHDOG=1"] * 2, "STOPPING=1"]


def test_a_listener_that_is_full_or_gone_never_holds_up_a_frame(systemd):
    notifier = Notifier()
    for t in range(0, 4000, 2):
        notifier.alive(t)
    assert 0 < len(heard(systemd)) < 2000
    systemd.close()
    notifier.stopping()


def test_at_a_terminal_it_does_nothing():
    (notifier := Notifier()).ready()
    assert not notifier.supervised
