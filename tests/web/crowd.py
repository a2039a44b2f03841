"""Measures what a crowd of phones costs the frame loop: `python -m tests.web.crowd`. It is not a test.

The demo's robots play the same game at 15 frames a second, alone and then watched from another process.
"""

import multiprocessing
import socket
import threading
import time
from contextlib import closing, suppress
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import numpy as np

from stacko_pi.demo.page import DemoPage
from stacko_pi.demo.running import Metronome
from stacko_pi.demo.simulation import Simulation

PHONES, FRAMES = 10, 600


def crowd(url):
    """Ten phones follow the game, one has stalled, and one is on the set-up screen."""
    fetch = build_opener(ProxyHandler({})).open
    for _ in range(PHONES):
        threading.Thread(target=lambda: all(fetch(f"{url}api/events")), daemon=True).start()
    stalled = socket.socket()
    stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    stalled.connect(("127.0.0.1", urlsplit(url).port))
    stalled.sendall(b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
    with suppress(OSError):
        while True:
            fetch(f"{url}api/picture?reading=true").read()
            time.sleep(0.2)


def measure(is_crowded):
    with closing(Simulation(("Ann", "Bo"), seed=1, moves=9)) as demo, DemoPage(demo).served("127.0.0.1", 0) as url:
        phones = multiprocessing.get_context("spawn").Process(target=crowd, args=(url,), daemon=True)
        if is_crowded:
            phones.start()
            time.sleep(3)
        steps, metronome = [], Metronome()
        began = time.process_time() - time.thread_time()
        for _ in range(FRAMES):
            image, start = demo.tabletop.next_frame(), time.perf_counter()
            demo.rig.step(image, demo.tabletop.t)
            steps.append(1000 * (time.perf_counter() - start))
            demo.robots.act(demo.rig.table.snapshot)
            metronome.wait()
        others = 1000 * (time.process_time() - time.thread_time() - began) / FRAMES
        if is_crowded:
            phones.terminate()
    print(
        f"{'crowd' if is_crowded else 'alone'}: a frame takes {np.median(steps):.1f} ms (median), "
        f"{np.mean(steps):.1f} ms (mean); other threads use {others:.1f} ms of CPU a frame"
    )


if __name__ == "__main__":
    measure(is_crowded=False)
    measure(is_crowded=True)
