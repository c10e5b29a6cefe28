"""Which addresses are those of a Discord webhook."""

import re
from urllib.parse import parse_qs

from paravent.core.refusal import Refusal

_ADDRESS = re.compile(
    r"https://(?:canary\.|ptb\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?"
    r"/webhooks/(?P<hook>\d{1,20}/[\w-]{1,200})/?(?:\?(?P<query>[\w=&]{0,200}))?",
    re.ASCII,
)


def webhook_in(address: str) -> str:
    """The id, the token and the thread of a pasted address. Its host is never kept."""
    if found := _ADDRESS.fullmatch(address.strip()):
        match parse_qs(found["query"] or "").get("thread_id"):
            case None:
                return f"{found['hook']}?wait=true"
            case [thread] if re.fullmatch(r"\d{1,20}", thread):
                return f"{found['hook']}?wait=true&thread_id={thread}"
    # The address is not quoted back: it may be a secret with one letter wrong.
    raise Refusal(
        "bad_value",
        "This is not a Discord webhook's address: copy it from the channel's settings, under "
        "Integrations. It starts with https://discord.com/api/webhooks/.",
    )
