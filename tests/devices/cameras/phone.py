"""A phone's camera app, on the loopback address: MJPEG over HTTP, behind a password."""

import threading
from base64 import b64encode
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np

PASSWORD = "s3cret"


def grey(level):
    return cv2.imencode(".jpg", np.full((48, 64, 3), level, np.uint8))[1].tobytes()


class Phone(ThreadingHTTPServer):
    """Sends what `film()` yields to each caller, and then stalls until `hang_up`."""

    def __init__(self, film):
        super().__init__(("127.0.0.1", 0), _Stream)
        self.film, self.hang_up = film, threading.Event()
        self.address = f"http://gran:{PASSWORD}@127.0.0.1:{self.server_port}/video"


class _Stream(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.headers["authorization"] != "Basic " + b64encode(f"gran:{PASSWORD}".encode()).decode():
            self.send_response(401)
            self.send_header("www-authenticate", 'Basic realm="phone"')
            self.end_headers()
            return
        self.send_response(200)
        self.send_header("content-type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        with suppress(OSError):
            for jpeg in self.server.film():
                head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                self.wfile.write(head.encode() + jpeg + b"\r\n")
            self.server.hang_up.wait(30)

    def log_message(self, *_):
        pass


@contextmanager
def streaming(film):
    with Phone(film) as phone:
        threading.Thread(target=phone.serve_forever, args=[0.01]).start()
        try:
            yield phone
        finally:
            phone.hang_up.set()
            phone.shutdown()
