"""The options of `serve` that need checking."""

from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_network
from typing import TypeVar

import click

from paravent.core.i18n import N_
from paravent.core.refusal import Refusal, excerpt

Callback = TypeVar("Callback", bound=Callable[..., None])


def number_option(
    name: str, help: str, *, default: int, low: int = 0, high: int = 1_000_000
) -> Callable[[Callback], Callback]:
    """click's own range would complain half in English, and without naming the variable."""
    variable = "PARAVENT_" + name.removeprefix("--").replace("-", "_").upper()

    def check(_ctx: click.Context, _option: click.Parameter, value: str) -> int:
        with suppress(ValueError):
            if low <= int(value) <= high:
                return int(value)
        raise Refusal(
            "bad_usage",
            "{option} ({variable}) takes a whole number from {low} to {high}, not “{value}”.",
            option=name,
            variable=variable,
            low=low,
            high=high,
            value=excerpt(value),
        )

    return click.option(
        name, envvar=variable, callback=check, default=str(default), metavar=N_("N"), help=help
    )


def checked_origin(url: str) -> str:
    from paravent.web.addresses import origin_in

    if origin := origin_in(url):
        return origin
    raise Refusal(
        "bad_value",
        "--public-url takes a site's root, such as https://jdr.example.org, not “{url}”.",
        url=excerpt(url),
    )


def checked_network(address: str) -> str:
    """uvicorn would take a name without a word, and then never trust it."""
    try:
        return str(ip_network(address, strict=False))
    except ValueError:
        raise Refusal(
            "bad_value",
            "--trust-proxy takes one IP address or network, such as 127.0.0.1, not “{address}”.",
            address=excerpt(address),
        ) from None
