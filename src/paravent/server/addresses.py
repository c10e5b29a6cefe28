"""The addresses at which others can reach this server."""

from ipaddress import ip_address

import ifaddr

from paravent.server.settings import Settings

EVERY_INTERFACE = ("0.0.0.0", "::", "")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "utun", "tun", "tailscale", "wg")


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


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
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), not host.startswith("192.168."), host)
        for adapter in ifaddr.get_adapters()
        for host in (ip.ip if isinstance(ip.ip, str) else ip.ip[0] for ip in adapter.ips)
        if _is_reachable(host, version=6 if ":" in settings.host else 4)
    ]
    return [origin(host, settings.port) for *_likelihood, host in sorted(found)]


def _is_reachable(host: str, version: int) -> bool:
    address = ip_address(host)
    return address.version == version and not (address.is_loopback or address.is_link_local)
