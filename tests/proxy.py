"""A proxy on loopback, as unkind as a quick tunnel: it ends TLS, holds streams and cuts waits."""

import ssl
import subprocess
import threading
from contextlib import closing, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

# Chromium keeps nothing from a certificate that it does not trust, and asks again for each page.
_STATIC_FILES = {}


class Proxy(ThreadingHTTPServer):
    """It passes an answer on once it has all of it, and cuts one that is silent for `idle` seconds.

    `passed` holds the path and the body of each whole answer. With no `folder` for a certificate,
    it is a browser's plain proxy, which leads any name to the server.
    """

    def __init__(self, upstream_port, folder=None, *, idle=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.upstream_port, self.idle = upstream_port, idle
        self.asked, self.passed = [], []
        self.scheme = "https" if folder else "http"
        if folder:
            tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            tls.load_cert_chain(_certificate(folder))
            self.socket = tls.wrap_socket(self.socket, True, do_handshake_on_connect=False)
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()


def _certificate(folder):
    file = folder / "proxy.pem"
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", file]
    command = ["openssl", "req", "-x509", *key, "-out", file, "-subj", "/CN=paravent.test"]
    subprocess.run(command, check=True, capture_output=True)
    return file


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(OSError):  # either side has left or is silent: the connection is cut
            super().handle()

    def forward(self):
        proxy = self.server
        self.path = self.path.removeprefix(f"http://{self.headers['Host']}")
        proxy.asked.append(self.path)
        if kept := _STATIC_FILES.get(self.path):
            self._send(*kept)
            return
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {**self.headers, "Accept-Encoding": "identity", "X-Forwarded-Proto": proxy.scheme}
        # Only a request that is meant to wait is cut: a busy machine is slow to answer the others.
        waits = "/live/" in self.path and "wait=false" not in self.path
        idle = proxy.idle if waits else None
        with closing(HTTPConnection("127.0.0.1", proxy.upstream_port, timeout=idle)) as upstream:
            upstream.request(self.command, self.path, body, headers)
            answer = upstream.getresponse()
            proxy.passed.append((self.path, content := answer.read()))
            if self.path.startswith("/static/") and answer.status == 200:
                _STATIC_FILES[self.path] = answer, content
            self._send(answer, content)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = forward  # noqa: N815

    def _send(self, answer, content):
        self.send_response_only(answer.status)
        for name, value in answer.getheaders():
            if name.lower() != "transfer-encoding":
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_arguments):
        pass
