"""The lettering of the pictures that Regnal draws."""

from functools import cache
from importlib.resources import files

from PIL import ImageFont


@cache
def font_of(size: int) -> ImageFont.FreeTypeFont:
    """The system's DejaVu has the most scripts. Roboto is installed with Regnal, and has Latin, Greek and Cyrillic."""
    try:
        return ImageFont.truetype("DejaVuSans.ttf", size)
    except OSError:
        return ImageFont.truetype(str(files("font_roboto") / "files" / "Roboto-Regular.ttf"), size)
