"""Turning an uploaded file into a small, plain picture, within a fixed amount of memory."""

import struct
from contextlib import suppress
from io import BytesIO
from math import ceil
from threading import Lock
from typing import TYPE_CHECKING

from domain.core.refusals import Refused, TooLarge

if TYPE_CHECKING:  # Pillow is slow to load, and few commands need it
    from PIL.Image import Image

MAX_FILE = 8_000_000
MAX_MEMORY = 160_000_000
# A picture that is kept at least this large is a moderator's map. One of up to this many pixels is opened in any
# format, though a WebP then needs 540 MB for a moment.
MAP_SIDE, MAP_PIXELS = 2_000, 8_192 * 4_096
MAX_SIDE = 30_000
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
PIXELS_PER_STRIP = 500_000
ORIENTATION = 0x0112
# What Pillow raises for a damaged file.
DAMAGE = (OSError, ValueError, SyntaxError, EOFError, TypeError, struct.error)

_ONE_AT_A_TIME = Lock()


def file_too_large() -> TooLarge:
    message = f"A picture may be up to {MAX_FILE // 10**6} MB. Save it at a smaller size, and upload it again."
    return TooLarge("too_large", message, "picture")


def _too_many_pixels() -> TooLarge:
    message = "That picture has too many pixels to open here. Save it at a smaller size, or as an ordinary JPEG."
    return TooLarge("too_large", message, "picture")


def _memory_for(opened: "Image", pixels_in_file: int) -> int:
    """In bytes. A picture of one byte for each pixel counts as two, which limits the time that it takes."""
    pixels = opened.width * opened.height
    if opened.format == "WEBP":  # its decoder holds four copies
        return 16 * pixels
    needed = pixels * (2 if opened.mode in ("1", "L", "P") else 4)
    if opened.info.get("progressive"):  # such a JPEG is held whole, at whatever size it is read
        samples = [across * down for _, across, down, _ in getattr(opened, "layer", ())]
        needed += 2 * pixels_in_file * sum(samples) // max(1, *samples)
    return needed


def _reduced(opened: "Image", size: tuple[int, int]) -> "Image":
    """A strip at a time, because converting or resizing the whole would copy it."""
    from PIL import Image

    (width, height), reduced = size, Image.new("RGBA", size)
    scale = opened.height / height
    # Resizing reads this far beyond a strip's own rows.
    margin, rows = ceil(2 * scale), ceil(PIXELS_PER_STRIP / opened.width / scale)
    for top in range(0, height, rows):
        bottom = min(top + rows, height)
        first, last = max(0, int(top * scale) - margin), min(opened.height, ceil(bottom * scale) + margin)
        strip = opened.crop((0, first, opened.width, last))
        if strip.mode.startswith("I"):
            strip = strip.point(lambda grey: grey / 256)  # 16 bits, which would all be clipped to white
        box = (0, top * scale - first, strip.width, min(bottom * scale - first, strip.height))
        reduced.paste(strip.convert("RGBA").resize((width, bottom - top), box=box), (0, top))
    return reduced


def _decoded(upload: bytes, longest_side: int) -> "Image":
    from PIL import Image, ImageOps

    with Image.open(BytesIO(upload), formats=FORMATS) as opened:
        (width, height), scale = opened.size, min(1, longest_side / max(opened.size))
        size = max(1, round(width * scale)), max(1, round(height * scale))
        opened.draft(None, size)  # a camera's JPEG is read at a fraction of its size
        is_map = longest_side >= MAP_SIDE and width * height <= MAP_PIXELS
        if max(width, height) > MAX_SIDE or (_memory_for(opened, width * height) > MAX_MEMORY and not is_map):
            raise _too_many_pixels()
        image = _reduced(opened, size)
        with suppress(*DAMAGE):  # only this tag is copied, so a fault in another does no harm
            image.getexif()[ORIENTATION] = opened.getexif().get(ORIENTATION, 1)
    ImageOps.exif_transpose(image, in_place=True)
    return image


def reencoded(upload: bytes, longest_side: int) -> bytes:
    """Only the pixels are kept, the right way up: no metadata, and nothing hidden behind them."""
    from PIL.Image import DecompressionBombError

    if len(upload) > MAX_FILE:
        raise file_too_large()
    try:
        with _ONE_AT_A_TIME:
            image = _decoded(upload, longest_side)
    except DecompressionBombError:
        raise _too_many_pixels() from None
    except DAMAGE:
        message = "That is not a whole JPEG, PNG, WebP or GIF picture. Save an SVG or HEIC as one of those first."
        raise Refused("not_a_picture", message, "picture") from None
    saved = BytesIO()
    if image.getchannel("A").getextrema() == (255, 255):
        image.convert("RGB").save(saved, "JPEG", quality=88, subsampling=0)
    else:
        image.save(saved, "PNG")
    return saved.getvalue()
