from html.parser import HTMLParser
from io import BytesIO

import pytest
from PIL import Image

from api.web.markdown import as_html
from application.pictures.store import PictureStore
from tests.support.houses import API, BORTE, KIYAT, ROOT, TEMUJIN
from tests.support.village import CAMPAIGN


def photograph():
    """Taken on its side, by a camera that signs its work."""
    exif, saved = Image.Exif(), BytesIO()
    exif[0x0112], exif[0x013B] = 6, "Ana Photographer"
    Image.new("RGB", (2_000, 1_000), "red").save(saved, "JPEG", exif=exif)
    return saved.getvalue()


def upload(houses, who, content, to=f"characters/{TEMUJIN}/portrait"):
    return houses.ask(who, "PUT", f"{API}/{to}", content=content)


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)>",
        "[a](javascript:alert(1)) <vbscript:x> [b](data:image/png;base64,AA) [c](//elsewhere.example)",
        '![" onload="x](https://elsewhere.example/a.png)',
        "# A\n\n|a|\n|-:|\n|b|",
    ],
)
def test_markdown_runs_nothing_and_fetches_nothing(text):
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(str(as_html(text)))
    assert tags
    for tag, attributes in tags:
        assert tag in {"p", "a", "h3", "table", "thead", "tbody", "tr", "th", "td"}
        assert attributes.keys() <= {"href", "rel"} and attributes.get("href", "https://").startswith("https://")


def test_a_biography_shows_on_the_page_in_its_preview_and_in_the_book(houses):
    houses.act("Ana", "write_biography", character=TEMUJIN, text="He was *feared*.")
    houses.act("Ana", "add_history", dynasty=KIYAT, text="It crossed the river.", thread="https://forum.example/t/1")
    page = houses.page(None, f"/characters/{TEMUJIN}")
    assert "<em>feared</em>" in page and 'og:description" content="Of House Kiyat, b. 1175. He was feared."' in page
    assert "He was *feared*." in houses.page("Ana", f"/characters/{TEMUJIN}/lore")
    book = houses.page(None, f"/dynasties/{KIYAT}/book")
    assert "<em>feared</em>" in book and "It crossed the river." in book and 'href="https://forum.example/t/1"' in book
    for who, fields, status in (("Ben", {"text": "x"}, 403), ("Ana", {}, 422), ("Ana", {"text": "x" * 10_001}, 422)):
        sent = fields | {"character": TEMUJIN}
        assert houses.ask(who, "POST", f"{API}/actions/write_biography", json=sent).status_code == status


def test_a_portrait_is_reduced_stripped_and_can_be_removed_for_good(houses, application):
    assert upload(houses, "Ben", photograph()).status_code == 403
    for bad in (b"<svg xmlns='http://www.w3.org/2000/svg'/>", photograph()[:900], b""):
        assert upload(houses, "Ana", bad).json()["code"] == "not_a_picture"
    assert upload(houses, "Ana", b"x" * 8_000_001).status_code == 413
    assert PictureStore(application).picture_sizes(CAMPAIGN) == {}
    assert upload(houses, "Ana", photograph()).status_code == 200
    digest = houses.get(None, f"character_profiles/{TEMUJIN}")["picture"]
    content = houses.ask(None, "GET", f"{ROOT}/pictures/{digest}").content
    assert Image.open(BytesIO(content)).size == (320, 640) and b"Photographer" not in content
    assert digest in houses.page(None, f"/characters/{TEMUJIN}") and digest in houses.page("Mod", "/hiding")
    houses.act("Mod", "remove_picture", picture=digest, reason="A stranger's face")
    assert digest not in houses.page(None, f"/characters/{TEMUJIN}")
    assert houses.ask(None, "GET", f"{API}/pictures/{digest}").status_code == 404
    assert upload(houses, "Ana", photograph()).json()["code"] == "picture_removed"
    assert PictureStore(application).picture_sizes(CAMPAIGN) == {}


def test_arms_come_by_form_or_command_and_replace_the_emblem(houses, regnal, tmp_path):
    form = {"files": {"file": ("arms.jpg", photograph())}}
    assert 'class="emblem arms large"' in houses.ask("Ana", "POST", f"{ROOT}/dynasties/{KIYAT}/lore", **form).text
    (tmp_path / "a.jpg").write_bytes(photograph())
    (tmp_path / "a.md").write_bytes("\ufeffOne\r\nTwo".encode())
    regnal("picture", CAMPAIGN, tmp_path / "a.jpg", "--character", "Börte")
    regnal("biography", CAMPAIGN, tmp_path / "a.md", "--character", "Börte")
    profile = houses.get(None, f"character_profiles/{BORTE}")
    assert profile["biography"] == "One\nTwo" and profile["picture"]


def test_a_backup_carries_pictures(each_database, houses, regnal, tmp_path):
    upload(houses, "Ana", photograph(), f"dynasties/{KIYAT}/arms")
    digest = houses.get(None, f"dynasty_profiles/{KIYAT}")["picture"]
    regnal("backup", "-o", tmp_path / "backup.zip")
    regnal("restore", tmp_path / "backup.zip", "--as", "copy")
    original, copy = (houses.client.get(f"/c/{name}/pictures/{digest}") for name in (CAMPAIGN, "copy"))
    assert copy.status_code == 200 and copy.content == original.content
