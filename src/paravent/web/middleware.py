"""What happens to every request: its sender, language and size, and the headers of its answer."""

import re

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from paravent.core import limits
from paravent.core.i18n import LANGUAGES, Language, speaking
from paravent.core.refusal import Refusal
from paravent.web.bodies import check_length
from paravent.web.errors import error_response
from paravent.web.remote.public_address import PublicAddress

# These check their own limit, once they know who is asking.
_UPLOADS = re.compile(
    r"/api/v1/(archives|tables/[^/]+/(sheets|scenario|images))|/server/restore"
    r"|/[tj]/[^/]+/(sheets|scenario)/(preview|import)"
)
_LANGUAGE_RANGE = re.compile(r"(?:^|,)\s*([a-z]+)[-\w]*\s*(?:;\s*q=(\d(?:\.\d*)?))?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
# Scripts, styles and icons load nothing under a policy of their own, and a page asks for forty.
_STATIC_POLICY = "default-src 'none'; frame-ancestors 'none'"
_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
]


def accepted_language(header: str, default: Language) -> Language:
    """The best of ours in an Accept-Language header. Whoever asks only for others gets English."""
    ranges = [(tag, float(q or 1)) for tag, q in _LANGUAGE_RANGE.findall(header[:500].lower())]
    for tag, weight in sorted(ranges, key=lambda found: -found[1]):
        for language in LANGUAGES:
            if language == tag and weight > 0:
                return language
    return "en" if ranges else default


class RequestMiddleware:
    def __init__(self, app: ASGIApp, language: Language, public_address: PublicAddress) -> None:
        self._app = app
        self._public_address = public_address
        self._language = language

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        static = scope["path"].startswith("/static/")

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                policy = _STATIC_POLICY if static and message["status"] < 400 else _POLICY
                caching = {b"cache-control": b"no-cache" if static else b"no-store"}
                own = {name for name, _value in message["headers"]}
                message["headers"] = [
                    *message["headers"],
                    *_HEADERS,
                    (b"content-security-policy", policy.encode()),
                    *(header for header in caching.items() if header[0] not in own),
                ]
            await send(message)

        headers = Headers(scope=scope)
        self._public_address.unwrap(scope, headers)
        with speaking(accepted_language(headers.get("accept-language", ""), self._language)):
            app = self._app
            try:
                if not _UPLOADS.fullmatch(scope["path"]):
                    check_length(headers.get("content-length"), limits.REQUEST_BYTES)
            except Refusal as refusal:
                app = error_response(refusal)
            await app(scope, receive, send_guarded)


def answers_head(path: str) -> bool:
    """Chat applications and monitors try HEAD on a page. The API takes what it describes."""
    return not path.startswith("/api/")


class HeadMiddleware:
    """Answers HEAD with the headers of GET, and at once, even where the body would never end."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "HEAD" or not answers_head(scope["path"]):
            await self._app(scope, receive, send)
            return

        async def send_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                await send(message)
                await send({"type": "http.response.body"})

        await self._app({**scope, "method": "GET"}, receive, send_headers)
