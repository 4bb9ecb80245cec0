"""For each stated limit, the dearest input that we know of that is just inside it."""

import io
from collections.abc import Callable
from functools import cache, partial
from math import cos, isqrt, sin, tau
from typing import NamedTuple

from msgspec import json
from PIL import Image

from api.bodies import MAX_BODY, MAX_OBJECTS, MAX_UPLOAD, MAX_UPLOADED_VALUES, MAX_VALUES
from application.markdown import MAX_CELLS
from application.pictures.decoding import MAX_FILE, MAX_MEMORY
from benchmarks.rig.realistic import API, SITE
from formats.file_limits import ON_A_SERVER as FILES
from formats.geography import files as maps
from formats.spreadsheets.markdown_tables import CELLS_WORTH
from formats.spreadsheets.writing import Cell, as_xlsx


class Sent(NamedTuple):
    method: str
    path: str
    content: bytes = b""
    headers: dict[str, str] = {}


# From the id of the sender's character.
Maker = Callable[[int], Sent]


class Case(NamedTuple):
    name: str
    # By the role of those who send it.
    makers: dict[str, Maker]
    # A refusal for its size would mean that the input is not inside the limit, and so proves nothing.
    expected: tuple[int, ...] = (200,)


@cache
def _picture(format: str, bytes_to_a_pixel: int, **options: bool | int) -> bytes:
    """It needs all the memory that a picture may, and is padded to the largest size of file."""
    side = isqrt(MAX_MEMORY // bytes_to_a_pixel)
    Image.new("RGB" if format == "JPEG" else "RGBA", (side, side), "red").save(file := io.BytesIO(), format, **options)
    return file.getvalue().ljust(MAX_FILE, b"\0")


def _portrait(format: str, bytes_to_a_pixel: int, **options: bool | int) -> Maker:
    return lambda head: Sent("PUT", f"{API}/characters/{head}/portrait", _picture(format, bytes_to_a_pixel, **options))


def _action(name: str, input: object) -> Sent:
    return Sent("POST", f"{API}/actions/{name}", json.encode(input))


def _biography(head: int) -> Sent:
    table = "|a" * 40 + "|\n" + "|-" * 40 + "|\n" + "x\n" * (MAX_CELLS // 40 - 1)
    return _action("write_biography", {"character": head, "text": table})


def _unknown_fields(values: int, size: int, _: int) -> Sent:
    """Each is an error to report."""
    return _action("roll", {str(n).ljust(size // values - 6, "x"): 0 for n in range(values - 1)})


def _form(_: int) -> Sent:
    fields = "&".join(f"field{n}={'%F0%9F%98%80' * 15}" for n in range(4_999))
    return Sent("POST", f"{SITE}/do/roll", fields.encode(), {"Content-Type": "application/x-www-form-urlencoded"})


def _people(first_ref: str) -> list[list[Cell]]:
    """Married couples in houses of a hundred, with long names."""
    rows: list[list[Cell]] = [["id", "name", "sex", "born", "house", "spouse"]]
    for n in range(FILES.people):
        name = f"Person {n} ".ljust(119, "é")
        rows.append([f"{first_ref}{n}", name, "MF"[n % 2], 1200, f"House {first_ref}{n // 100}", f"{first_ref}{n ^ 1}"])
    return rows


def _csv(rows: list[list[Cell]]) -> bytes:
    return "\n".join(",".join(map(str, row)) for row in rows).encode()


def _faulty_cells(cells: int) -> list[list[Cell]]:
    """Every cell that is read is wrong, and the rest are all different."""
    read: list[Cell] = ["id", "name", "sex", "born", "died", "father", "mother", "spouse", "role", "legitimate", "heir"]
    width = max(cells // FILES.people, len(read))
    headings: list[Cell] = [*read, *(f"note {n}" for n in range(width - len(read)))]
    rows: list[list[Cell]] = [[f"{row}x{n}" for n in range(width)] for row in range(cells // width - 1)]
    return [headings, *rows]


def _markdown() -> bytes:
    rows = _faulty_cells(FILES.cells // CELLS_WORTH - 100)
    rows.insert(1, ["-"] * len(rows[0]))
    return "\n".join("|".join(map(str, row)) for row in rows).encode()


def _family_tree() -> bytes:
    notes = "1 OCCU Herder\n" * (FILES.lines // FILES.people - 5)
    people = (
        f"0 @I{n}@ INDI\n1 NAME Person /H{n}/\n1 SEX M\n1 BIRT\n2 DATE 1200\n{notes}" for n in range(FILES.people - 1)
    )
    return f"0 HEAD\n1 CHAR UTF-8\n{''.join(people)}0 TRLR\n".encode()


def _map() -> bytes:
    """One country, whose border has all the points that a file may."""
    points = maps.MAX_POINTS - 10
    angles = (tau * n / points for n in range(points))
    border = [[round(9 * cos(angle), 3), round(9 * sin(angle), 3)] for angle in angles]
    shape = {"type": "Polygon", "coordinates": [border]}
    return json.encode({"type": "Feature", "properties": {"name": "Roundland"}, "geometry": shape})


def _file(make: Callable[[], bytes], dry_run: bool = True) -> Maker:
    made = cache(make)
    return lambda _: Sent("POST", f"{API}/imports?dry_run={dry_run}", made())


def _get(path: str) -> Maker:
    return lambda head: Sent("GET", path.format(head=head))


CASES = (
    Case("Pictures as PNG", {"player": _portrait("PNG", 4)}),
    Case("Pictures as WebP", {"player": _portrait("WEBP", 16, lossless=True)}),
    Case("Pictures as progressive JPEG", {"player": _portrait("JPEG", 7, progressive=True, subsampling=0)}),
    Case("Biographies that are all table", {"player": _biography}),
    Case("Views of those biographies", {"player": _get(f"{SITE}/characters/{{head}}")}),
    Case("Forms with the most fields", {"player": _form}, (422,)),
    Case(
        "JSON with the most values",
        {
            "player": partial(_unknown_fields, MAX_VALUES, MAX_BODY),
            "moderator": partial(_unknown_fields, MAX_UPLOADED_VALUES, MAX_UPLOAD),
        },
        (422,),
    ),
    Case(
        "JSON with the most objects",
        {"moderator": lambda _: _action("import_roster", {"people": [{}] * (MAX_OBJECTS - 1)})},
        (422,),
    ),
    Case("Audits and exports", {"player": _get(f"{API}/audit"), "moderator": _get(f"{API}/exports/workbook")}),
    Case("Dry runs of a CSV file with the most cells", {"moderator": _file(lambda: _csv(_faulty_cells(FILES.cells)))}),
    Case(
        "Dry runs of a spreadsheet with the most cells",
        {"moderator": _file(lambda: as_xlsx({"People": [row[:11] + [1] * 39 for row in _faulty_cells(FILES.cells)]}))},
    ),
    Case("Dry runs of the largest Markdown table", {"moderator": _file(_markdown)}),
    Case("Dry runs of the longest family tree", {"moderator": _file(_family_tree)}),
    Case("Dry runs of the map with the most points", {"moderator": _file(_map)}),
    # It comes last, because it leaves the campaign much larger.
    Case(
        "An import of the most people, while players send pictures",
        {"moderator": _file(lambda: _csv(_people("new")), dry_run=False), "player": _portrait("PNG", 4)},
    ),
)
