"""The pages' scripts, styles and icons. A page asks for forty, so each is made ready once."""

import gzip
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

FOLDER = Path(__file__).parent / "static"

# `mimetypes` would take these from Windows' registry, where other programs often call a script
# plain text. Browsers then refuse to run it.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class _File(NamedTuple):
    content: bytes
    compressed: bytes
    media_type: str
    etag: str


@cache
def _files() -> dict[str, _File]:
    return {path.name: _file(path) for path in FOLDER.iterdir() if path.suffix in _TYPES}


def _file(path: Path) -> _File:
    content = path.read_bytes()
    etag = f'W/"{blake2b(content, digest_size=8).hexdigest()}"'
    return _File(content, gzip.compress(content), _TYPES[path.suffix], etag)


async def static_file(request: Request) -> Response:
    if (file := _files().get(request.path_params["name"])) is None:
        raise HTTPException(404)
    headers = {"etag": file.etag, "vary": "Accept-Encoding"}
    if file.etag in request.headers.get("if-none-match", ""):
        return Response(None, 304, headers)
    if "gzip" in request.headers.get("accept-encoding", ""):
        headers["content-encoding"] = "gzip"
        return Response(file.compressed, 200, headers, file.media_type)
    return Response(file.content, 200, headers, file.media_type)
