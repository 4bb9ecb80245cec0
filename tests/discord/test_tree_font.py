import pytest
from PIL import ImageFont

from application.pictures.fonts import font_of


def test_without_dejavu_a_tree_still_has_dashes_accents_and_cyrillic(monkeypatch):
    pytest.importorskip("font_roboto", reason="font-roboto, from requirements.txt, is not installed")
    truetype = ImageFont.truetype
    monkeypatch.setattr(ImageFont, "truetype", lambda name, size: truetype(name.replace("DejaVu", "Missing"), size))
    font = font_of.__wrapped__(14)
    box = bytes(font.getmask("\U0010ffff"))
    assert [letter for letter in "–·…öŁșλТэү" if bytes(font.getmask(letter)) == box] == []
