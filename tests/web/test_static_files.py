import mimetypes

from tests.support.host import ROOT

STATIC = ROOT / "api/static"


def test_every_file_has_its_right_type_whatever_the_system_says(client, monkeypatch):
    right = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
    mimetypes.init()
    for suffix in right:
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type("site.js")[0] == "text/plain"
    files = list(STATIC.rglob("*.*"))
    served = [client.get(f"/static/{file.relative_to(STATIC).as_posix()}") for file in files]
    assert [reply.headers["content-type"].split(";")[0] for reply in served] == [right[file.suffix] for file in files]
    assert {file.suffix for file in files} == right.keys()
