"""An image as a table keeps it: upright, reduced, and without its metadata."""

import io
from typing import TYPE_CHECKING

from paravent.core import limits
from paravent.core.refusal import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

LONGER_SIDE = 2_000  # pixels
_MEGAPIXELS = 50
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF")


def reduced(content: bytes) -> bytes:
    """A JPEG, or a PNG where the image has few colours or can be seen through."""
    from PIL import Image, ImageOps  # slow to import

    try:
        with Image.open(io.BytesIO(content), formats=_FORMATS) as sent:
            if len(content) > limits.IMAGE_BYTES or sent.width * sent.height > _MEGAPIXELS * 10**6:
                raise _too_large()
            if _is_as_kept(sent, content):
                return content
            sent.draft("RGB", (LONGER_SIDE, LONGER_SIDE))
            image = ImageOps.exif_transpose(sent)
            image = image.convert("RGBA" if image.has_transparency_data else "RGB")
        image.thumbnail((LONGER_SIDE, LONGER_SIDE))
    except Refusal:
        raise
    except Image.DecompressionBombError:
        raise _too_large() from None
    except Exception:  # on a damaged file, Pillow raises many things
        raise Refusal(
            "bad_file", "This is not an image that Paravent reads: use JPEG, PNG or WebP."
        ) from None
    return _saved(image)


def media_type(kept: bytes) -> str:
    return "image/png" if kept.startswith(b"\x89PNG") else "image/jpeg"


def _is_as_kept(image: "Image", content: bytes) -> bool:
    """Such as one from a downloaded scenario, which must keep its id when it comes back."""
    if max(image.size) > LONGER_SIDE or image.format != "JPEG" or image.mode != "RGB":
        return False
    image.load()
    segments = [name for name, _content in getattr(image, "applist", ())]
    return segments == ["APP0"] and content.find(b"\xff\xd9") == len(content) - 2


def _saved(image: "Image") -> bytes:
    image.info, file = {}, io.BytesIO()
    opaque = image.mode == "RGB" or image.getchannel("A").getextrema()[0] == 255
    if opaque and image.getcolors(256) is None:
        image.convert("RGB").save(file, "JPEG", quality=82)
    else:
        image.save(file, "PNG")
    return file.getvalue()


def _too_large() -> Refusal:
    return Refusal(
        "too_large",
        "An image may weigh {size} MB and have {pixels} megapixels at most: reduce it.",
        size=limits.IMAGE_BYTES // limits.MEGABYTE,
        pixels=_MEGAPIXELS,
    )
