import sys
import threading
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypedDict

import click

from paravent.cli.desktop import browse, has_screen
from paravent.cli.framework import terminal
from paravent.cli.framework.base import Command, answer
from paravent.cli.options.server_options import checked_network, checked_origin, number_option
from paravent.core.i18n import N_, _, current_language

if TYPE_CHECKING:
    from paravent.web.settings import Settings


class Serving(TypedDict):
    url: str
    host_link: str
    token: str
    port: int
    network: list[str]


@click.command(
    cls=Command,
    help=N_(
        "Start the live table, and open it in your browser.\n\n"
        "Players on the same network join from their phones. Each option can also come from the "
        "environment, such as PARAVENT_PORT for --port."
    ),
    examples=["paravent serve", "paravent serve --host 127.0.0.1 --port 8000 --no-browser"],
)
@click.option(
    "--host",
    envvar="PARAVENT_HOST",
    default="0.0.0.0",
    metavar=N_("ADDRESS"),
    help=N_("Where to listen, if not on the whole local network."),
)
@number_option(
    "--port",
    N_("The port. If it is taken the next free one is used, except with --public-url."),
    default=8626,
    high=65535,
)
@click.option(
    "--no-browser", envvar="PARAVENT_NO_BROWSER", is_flag=True, help=N_("Only print the link.")
)
@click.option(
    "--revoke-host-links", is_flag=True, help=N_("Make the host's earlier links stop working.")
)
@click.option(
    "--public-url",
    envvar="PARAVENT_PUBLIC_URL",
    metavar=N_("URL"),
    help=N_("Behind a proxy: the address that players use."),
)
@click.option(
    "--trust-proxy",
    envvar="PARAVENT_TRUST_PROXY",
    multiple=True,
    metavar=N_("ADDRESS"),
    help=N_("Believe the forwarded headers of the proxy at this address."),
)
@number_option(
    "--visitor-tables", N_("Let any visitor create a table, up to N tables in all."), default=0
)
@number_option(
    "--visitor-megabytes",
    N_("The size that each visitor's table may reach, in MB; 0 for no limit."),
    default=100,
)
@number_option(
    "--visitor-rate", N_("Commands a minute at each visitor's table; 0 for no limit."), default=600
)
@number_option(
    "--visitor-days",
    N_("Delete a visitor's table after N days without play; 0 for never."),
    default=0,
)
@number_option("--workers", N_("How many processes serve."), default=1, low=1, high=64)
@click.option(
    "--db",
    envvar="PARAVENT_DB",
    metavar=N_("DATABASE"),
    help=N_("A SQLite file or a postgresql:// URL, if not the usual file."),
)
def serve(
    no_browser: bool,
    revoke_host_links: bool,
    public_url: str | None,
    trust_proxy: tuple[str, ...],
    db: str | None,
    **options: Any,  # each goes as it is into the field of Settings that has its name
) -> None:
    from paravent.service import Service
    from paravent.web import running
    from paravent.web.instance import Instance
    from paravent.web.settings import Settings

    asked = Settings(
        database=db,
        public_url=checked_origin(public_url) if public_url else None,
        trusted_proxies=tuple(map(checked_network, trust_proxy)),
        language=current_language(),
        **options,
    )
    ctx = click.get_current_context()
    with closing(Service(db)) as service:
        database, instance = service.database, None
        # `paravent` alone is the application, which runs once. `serve` always starts a server.
        if database.file and not (ctx.parent and ctx.parent.invoked_subcommand):
            with database.explaining():
                instance = ctx.with_resource(closing(Instance(database.file, asked.port)))
                port = instance.running_port()
            if port:
                _return_to(replace(asked, port=port), service.seats.host_token(), no_browser)
                return
        # A proxy expects the very port that it was told.
        listener = ctx.with_resource(running.listen(asked.host, asked.port, or_next=not public_url))
        settings = replace(asked, port=listener.getsockname()[1])
        if instance:
            with database.explaining():
                instance.announce(settings.port)
        serving = _serving(settings, service.seats.host_token(revoke_older=revoke_host_links))

    notices = list(_notices(asked, settings, revoke_host_links))
    answer(serving, lambda shape: [*notices, *_welcome(shape, database.place)])
    sys.stdout.flush()
    if not no_browser and has_screen():
        threading.Thread(target=browse, args=[serving["host_link"]], daemon=True).start()
    running.run(settings, listener)


def _serving(settings: "Settings", token: str) -> Serving:
    from paravent.web import addresses

    url = addresses.own_origin(settings)
    return Serving(
        url=url,
        host_link=f"{url}/host/{token}",
        token=token,
        port=settings.port,
        network=addresses.network_origins(settings),
    )


def _return_to(running: "Settings", token: str, no_browser: bool) -> None:
    serving, said = _serving(running, token), _("Paravent is already running, at this link:")
    answer(serving, lambda shape: [said, "", f"    {shape['host_link']}"])
    if not no_browser and has_screen():
        browse(serving["host_link"])


def _notices(asked: "Settings", settings: "Settings", revoked: bool) -> Iterator[terminal.Text]:
    if asked.port not in (0, settings.port):
        yield _("Port {asked} is taken: using {port}.", asked=asked.port, port=settings.port)
    if settings.public_url and not settings.trusted_proxies:
        yield _("Without --trust-proxy, everyone behind the proxy shares one rate limit.")
    if revoked:
        yield _("Earlier host links no longer work.")


def _welcome(serving: Serving, database: str) -> list[terminal.Text]:
    lines = [
        _("Paravent is running. Open this link, and keep it to yourself:"),
        "",
        f"    {serving['host_link']}",
        "",
    ]
    if serving["network"]:
        lines.append(
            _("Phones reach it at {url}, with a table's invitation.", url=serving["network"][0])
        )
    else:
        lines.append(_("Only this machine can reach it: no local network is being listened to."))
    return [
        *lines,
        _("The tables are in {place}.", place=database),
        _("Leave this window open while you play."),
        _("Ctrl-C stops it. Everything is saved as you play."),
    ]
