"""One run of `cloudflared`, which opens a quick tunnel: a random public address, no account."""

import multiprocessing
import os
import re
import signal
import subprocess
import threading
from contextlib import suppress

from paravent.core.refusal import Refusal, excerpt

PATIENCE = 45  # seconds: cloudflared allows 15 to get an address, then tries to connect for ever

_OPTIONS = (
    "--config=",  # the rules of a user's own configuration file would win over --url
    "--protocol=http2",  # or it tries QUIC alone, on UDP, which many networks block
    "--no-autoupdate",  # an update would start another process, with another address
    "--loglevel=info",
)
# The address stands alone in a box. Its other lines have addresses too, such as that of its API.
_ADDRESS = re.compile(r"\|\s+(https://[a-z0-9.-]+)\s+\|")
_CONNECTED = "Registered tunnel connection"
# Cloudflare forgets the tunnel of a laptop that slept, and cloudflared then retries for ever.
_FORGOTTEN = "Unauthorized: Tunnel not found"
_CHATTER = re.compile(r"\S+ (?:DBG|INF|WRN) |\s*$")


class Tunnel:
    """`origin` is its public address, from when it is connected until it ends."""

    def __init__(self, program: str, target: str) -> None:
        self.origin: str | None = None
        self._complaint = ""
        self._settled = threading.Event()
        try:
            self._process = subprocess.Popen(
                [program, "tunnel", *_OPTIONS, f"--url={target}"],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
            )
        except OSError:
            raise Refusal(
                "cannot_serve",
                "{program} does not start: download cloudflared again, for this system.",
                program=program,
            ) from None
        self._guard = multiprocessing.get_context("spawn").Process(
            target=_end_with_server, args=[self._process.pid], daemon=True
        )
        self._guard.start()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def ended(self) -> bool:
        return self._process.poll() is not None

    def wait_until_open(self) -> None:
        self._settled.wait(PATIENCE)
        if self.origin is None:
            self.close()
            raise Refusal(
                "cannot_serve",
                "The tunnel did not open: check this computer's internet connection, then try "
                "again. Last error from cloudflared: {complaint}",
                complaint=excerpt(self._complaint or "—", 200),
            )

    def close(self) -> None:
        self._process.kill()  # on SIGTERM it would wait 30 seconds for open requests
        self._reader.join(5)

    def _read(self) -> None:
        """Read all its output, or cloudflared would hang on a full pipe."""
        address = None
        with self._process:
            for line in self._process.stdout or ():
                if address is None and (found := _ADDRESS.search(line)):
                    address = found[1]
                elif address and _CONNECTED in line:
                    self.origin = address
                    self._settled.set()
                elif self.origin and _FORGOTTEN in line:
                    self._process.kill()
                elif not _CHATTER.match(line):
                    self._complaint = line.strip()
        self.origin = None
        self._guard.kill()
        self._guard.join()
        self._settled.set()


def _end_with_server(pid: int) -> None:
    """A server that is killed closes nothing, and a tunnel left open would lead to the next one."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if server := multiprocessing.parent_process():
        server.join()
        with suppress(OSError):
            os.kill(pid, signal.SIGTERM)
