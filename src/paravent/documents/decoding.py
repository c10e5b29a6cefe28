"""From a file's bytes to its text, whichever program saved it."""

import re

from paravent.core.i18n import Phrase
from paravent.core.limits import SHEET_BYTES
from paravent.core.refusal import Refusal

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WINDOWS = ("cp1252", "iso-8859-1")  # without its subset, it loses more short files to the next
_OLD = ("mac-roman", "cp850")  # Excel's "CSV (Macintosh)" and "CSV (MS-DOS)"
_GARBLED = re.compile("Ã[\xa0-\xbf]|â€")  # "Ã©" for "é", in a file that mixes two encodings


def decode(content: bytes) -> tuple[str, Phrase | None]:
    """The text, with plain line ends, and a warning if its accents may be wrong."""
    from chardet import detect  # slow to import

    found = detect(
        content,
        include_encodings=(*_UNICODE, *_WINDOWS, *_OLD),
        prefer_superset=True,
        max_bytes=SHEET_BYTES,
        compat_names=False,
    )
    encoding = found["encoding"] or "utf-8"  # a few control characters pass for binary
    try:
        text = content.decode(encoding).lstrip("\ufeff").rstrip("\0\x1a")
    except UnicodeDecodeError:
        raise unknown_format() from None
    if "\0" in text:
        raise unknown_format()
    doubt = None
    if encoding in _OLD or (encoding in _WINDOWS and _GARBLED.search(text)):
        doubt = Phrase("the encoding was guessed to be {name}: check the accents.", name=encoding)
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"), doubt


def unknown_format() -> Refusal:
    return Refusal(
        "bad_sheet",
        "This file is damaged, or of a kind that Paravent does not read: "
        "save it as docx, odt, PDF, xlsx, ods, CSV or plain text.",
    )
