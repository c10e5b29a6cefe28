"""The addresses at which others can reach this server."""

import re
import socket
import time
from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr

from paravent.web.settings import Settings

EVERY_INTERFACE = ("0.0.0.0", "::", "")
_VIRTUAL = re.compile(
    # How the names start on Linux and macOS, then words from Windows' descriptions.
    r"^(docker|podman|lx[cd]br|br-|bridge|veth|virbr|vbox|vmnet|vnic|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|virtual|hyper-v|vmware|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|nordlynx"
    r"|anyconnect|fortinet|bluetooth|loopback",
    re.IGNORECASE | re.MULTILINE,
)
_WIFI = re.compile(r"^wl|^en0$|wi-?fi|wireless|802\.11", re.IGNORECASE | re.MULTILINE)


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def origin_in(url: str) -> str | None:
    """A typed address, if it is a site's root."""
    with suppress(ValueError):
        parts = urlsplit(url)
        root = f"{parts.scheme}://{parts.netloc}"
        reachable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        if reachable and root == url.rstrip("/"):
            return root
    return None


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def own_origin(settings: Settings) -> str:
    """For a browser on this machine."""
    loopback = "::1" if ":" in settings.host else "127.0.0.1"
    host = loopback if settings.host in EVERY_INTERFACE else settings.host
    return settings.public_url or origin(host, settings.port)


def network_origins(settings: Settings) -> list[str]:
    """For phones, the likeliest first. Interfaces are only listed: no packet leaves."""
    if settings.public_url:
        return [settings.public_url]
    if settings.host not in EVERY_INTERFACE:
        return [] if is_loopback(settings.host) else [origin(settings.host, settings.port)]
    # On Windows, an adapter's name describes the hardware; an address's is the one in Settings.
    found = [
        (_unlikeliness(f"{adapter.nice_name}\n{ip.nice_name}", host), host)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        for host in [ip.ip if isinstance(ip.ip, str) else ip.ip[0]]
        if _is_reachable(host, version=6 if ":" in settings.host else 4) and _is_in_use(host)
    ]
    return [origin(host, settings.port) for _rank, host in sorted(found)]


def recent_network_origins(settings: Settings) -> list[str]:
    """The same, up to ten seconds old: each of the game master's polls asks for them."""
    return list(_network_origins_at(settings, time.monotonic() // 10))


@lru_cache(maxsize=1)
def _network_origins_at(settings: Settings, _period: float) -> list[str]:
    return network_origins(settings)


def _is_in_use(host: str) -> bool:
    """Windows still lists the last address of an unplugged adapter, but it cannot be bound."""
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            probe.bind((host, 0))
    except OSError:
        return False
    return True


def _unlikeliness(names: str, host: str) -> tuple[bool, ...]:
    return (
        bool(_VIRTUAL.search(names)),
        not _WIFI.search(names),
        host.endswith(".1"),  # a network that this machine makes, rather than one that it joined
        not host.startswith("192.168."),
    )


def _is_reachable(host: str, version: int) -> bool:
    address = ip_address(host)
    return address.version == version and not (address.is_loopback or address.is_link_local)
