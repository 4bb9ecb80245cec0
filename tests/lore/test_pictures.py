import random
import struct
import subprocess
import sys
import zlib
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from application.pictures.decoding import reencoded
from application.pictures.store import PictureStore
from domain.core.refusals import TooLarge
from tests.support.host import ROOT as SOURCE
from tests.support.houses import API, ROOT, TEMUJIN
from tests.support.village import CAMPAIGN

MEASURE = """
import re, sys
from io import BytesIO
from PIL import Image
from application.pictures.decoding import reencoded

def peak():
    return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) // 1_000

upload, before = sys.stdin.buffer.read(), peak()
print(*Image.open(BytesIO(reencoded(upload, int(sys.argv[1])))).size, peak() - before)
"""


def saved(image, format, **options):
    image.save(file := BytesIO(), format, **options)
    return file.getvalue()


def blank_png(width, height, rows=None):
    """With colour and transparency, and made without holding its pixels."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    packer = zlib.compressobj(1)
    pixels = b"".join(packer.compress(bytes(1 + 4 * width)) for _ in range(rows or height)) + packer.flush()
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize(
    ("size", "reduced", "megabytes"), [((5_000, 5_000), (640, 640), 130), ((8_192, 4_096), (2_400, 1_200), 180)]
)
def test_a_large_picture_is_reduced_in_little_more_memory_than_its_pixels_take(size, reduced, megabytes):
    command = [sys.executable, "-c", MEASURE, str(reduced[0])]
    *got, grown = map(int, subprocess.check_output(command, input=blank_png(*size), cwd=SOURCE).split())
    assert tuple(got) == reduced and grown < megabytes


@pytest.mark.parametrize("size", [(7_000, 7_000), (1, 20_000_000), (20_000, 20_000)])
def test_a_picture_that_needs_too_much_memory_is_refused_before_it_is_read(size):
    with pytest.raises(TooLarge, match="too many pixels"):
        reencoded(blank_png(*size, rows=1), 640)


def test_reducing_in_strips_leaves_no_seams():
    noise = Image.frombytes("RGBA", (1_201, 1_003), random.Random(1).randbytes(1_201 * 1_003 * 4))
    reduced = Image.open(BytesIO(reencoded(saved(noise, "PNG", compress_level=0), 640)))
    assert max(high for _, high in ImageChops.difference(reduced, noise.resize((640, 534))).getextrema()) <= 4


def test_a_turned_photograph_with_a_mistyped_tag_is_put_the_right_way_up():
    # Its orientation is 6, and its resolution is text where a fraction should be.
    tags = struct.pack("<HHII", 0x0112, 3, 1, 6) + struct.pack("<HHI4s", 0x011A, 2, 4, b"abc\0")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + tags + bytes(4)
    photograph = saved(Image.new("RGB", (200, 100)), "JPEG", exif=exif)
    assert Image.open(BytesIO(reencoded(photograph, 640))).size == (100, 200)


@pytest.mark.parametrize("megabytes", [9, 17, 30])
def test_a_file_over_the_limit_is_refused_on_its_own_page_with_that_limit(houses, megabytes):
    houses.act("Mod", "set_rules", rules={"geography": True})
    content, message = bytes(megabytes * 10**6), "A picture may be up to 8 MB."
    for page in (f"characters/{TEMUJIN}/lore", "atlas/drawing"):
        reply = houses.ask("Mod", "POST", f"{ROOT}/{page}", files={"file": ("big.png", content)})
        assert reply.status_code == 413 and message in reply.text and 'type="file"' in reply.text
    for route in (f"characters/{TEMUJIN}/portrait", "atlas/picture"):
        assert houses.ask("Mod", "PUT", f"{API}/{route}", content=content).json()["detail"].startswith(message)


def test_a_backup_restores_a_picture_that_grew_past_the_limit_for_uploads(houses, application, regnal, tmp_path):
    PictureStore(application).keep_picture(CAMPAIGN, bytes(9_000_000))
    regnal("backup", "-o", tmp_path / "backup.zip")
    regnal("restore", tmp_path / "backup.zip", "--as", "copy")
    assert list(PictureStore(application).picture_sizes("copy").values()) == [9_000_000]
