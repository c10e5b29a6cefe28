"""The address at which the internet reaches this server for now, if the host has given it one."""

import threading
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import Scope

from paravent.core.refusal import Refusal, excerpt
from paravent.web import addresses
from paravent.web.remote.cloudflared import find_cloudflared
from paravent.web.remote.tunnel import Tunnel
from paravent.web.settings import Settings


class PublicAddress:
    """It lives in one process's memory, and ends with it. A lasting one is `--public-url`."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._typed: str | None = None
        self.tunnel: Tunnel | None = None
        self._lock = threading.Lock()

    @property
    def origin(self) -> str | None:
        tunnel = self.tunnel
        return tunnel.origin if tunnel else self._typed

    @property
    def is_lost(self) -> bool:
        """The tunnel has stopped by itself, and the links that were sent lead nowhere."""
        return self.tunnel is not None and self.tunnel.ended

    def best(self) -> str:
        """Where a phone is most likely to reach this server."""
        nearby = addresses.recent_network_origins(self._settings)
        return self.origin or next(iter(nearby), addresses.own_origin(self._settings))

    @property
    def can_change(self) -> bool:
        return self._settings.public_url is None and self._settings.workers == 1

    def open_tunnel(self) -> None:
        """Returns once it is open. A second call meanwhile waits for the same tunnel."""
        self._must_be_changeable()
        with self._lock:
            if self.tunnel is None or self.tunnel.ended:
                self.tunnel = Tunnel(_cloudflared(), addresses.own_origin(self._settings))
                self._typed = None
            tunnel = self.tunnel
        try:
            tunnel.wait_until_open()
        except Refusal:
            with self._lock:
                self.tunnel = None if self.tunnel is tunnel else self.tunnel
            raise

    def use(self, url: str) -> None:
        self._must_be_changeable()
        if not (origin := addresses.origin_in(url.strip().lower())):
            raise Refusal(
                "bad_value",
                "A public address is a site's root, such as https://jdr.example.org, not “{url}”.",
                url=excerpt(url),
            )
        self.close()
        self._typed = origin

    def close(self) -> None:
        with self._lock:
            if self.tunnel:
                self.tunnel.close()
            self.tunnel = self._typed = None

    def unwrap(self, scope: Scope, headers: Headers) -> None:
        """Give a request to this address its true scheme and, from our tunnel, its true sender."""
        origin = self.origin
        if origin is None or headers.get("host") != urlsplit(origin).netloc:
            return
        scope["scheme"] = urlsplit(origin).scheme
        # Cloudflare writes this header itself. From another machine, or through a proxy that we
        # do not know, anyone could have.
        peer, sender = (scope.get("client") or ("",))[0], headers.get("cf-connecting-ip")
        if self.tunnel and sender and (addresses.is_loopback(peer) or peer == self._settings.host):
            scope["client"] = (sender, 0)

    def _must_be_changeable(self) -> None:
        if not self.can_change:
            raise Refusal(
                "not_allowed",
                "This server was started with --public-url or --workers: its public address is "
                "set with --public-url.",
            )


def _cloudflared() -> str:
    if program := find_cloudflared():
        return program
    raise Refusal(
        "not_found", "cloudflared is not on this computer: put it beside Paravent, or on the PATH."
    )
