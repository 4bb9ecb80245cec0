import mimetypes

from tests.support.host import ROOT

FILES = list(ROOT.glob("api/**/static/*.*"))


def test_every_file_has_its_right_type_whatever_the_system_says(client, monkeypatch):
    right = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
    mimetypes.init()
    for suffix in right:
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type("site.js")[0] == "text/plain"
    served = [client.get(f"/static/{file.name}") for file in FILES]
    assert [reply.headers["content-type"].split(";")[0] for reply in served] == [right[file.suffix] for file in FILES]
    assert {file.suffix for file in FILES} == right.keys()


def test_no_file_hides_another_of_the_same_name(client):
    assert [file for file in FILES if client.get(f"/static/{file.name}").content != file.read_bytes()] == []
