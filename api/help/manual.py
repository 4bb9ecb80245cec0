"""The manual's pages and files. Each page is made when it is first asked for, and then kept."""

import posixpath
from functools import cache, partial
from pathlib import Path
from threading import RLock
from urllib.parse import urlsplit

from api.help.references import actions, game_file, lists, sheets
from api.help.references.writing import Reference
from api.help.rendering import Page, render_page
from api.help.search import Hit, SearchIndex

_BESIDE_THE_PACKAGES = Path(__file__).parents[2]
# A wheel has the manual in a folder of its own, which `pyproject.toml` fills.
_INSTALLED = _BESIDE_THE_PACKAGES / "regnal_manual"
ROOT = _INSTALLED if _INSTALLED.is_dir() else _BESIDE_THE_PACKAGES

INDEX, CHANGELOG = "index", "changelog"
REFERENCES = (actions.REFERENCE, lists.REFERENCE, game_file.REFERENCE, sheets.REFERENCE)
PICTURE_TYPES = {".png": "image/png", ".jpg": "image/jpeg", ".webp": "image/webp"}


def address_of(name: str) -> str:
    return "/help" if name == INDEX else f"/help/{name}"


class Manual:
    def __init__(self, references: tuple[Reference, ...], root: Path = ROOT) -> None:
        self._root = root
        written = {path.stem: path for path in sorted(root.glob("docs/*.md"))} | {CHANGELOG: root / "CHANGELOG.md"}
        pictures = {path.name: path for path in root.glob("docs/*") if path.suffix in PICTURE_TYPES}
        examples = {f"examples/{path.name}": path for path in root.glob("examples/*") if path.is_file()}
        # Only these files are served, so no address can reach another.
        self.files = pictures | examples
        self._written = written
        self.generated = {reference.name: reference.write for reference in references}
        self._names_by_path = {self._relative(path): name for name, path in (written | self.files).items()}
        self._pages: dict[str, Page] = {}
        self._index: SearchIndex | None = None
        # Visitors who arrive together wait for one rendering.
        self._lock = RLock()

    @property
    def names(self) -> list[str]:
        return [*self._written, *self.generated]

    def page(self, name: str) -> Page:
        if name not in self._pages:
            with self._lock:
                self._pages[name] = self._pages.get(name) or self._render(name)
        return self._pages[name]

    def search(self, query: str) -> list[Hit]:
        with self._lock:
            if self._index is None:
                self._index = SearchIndex()
                for name in self.names:
                    if name != INDEX:
                        self._index.add(address_of(name), self.page(name), self._weight(name))
            return self._index.search(query)

    def _weight(self, name: str) -> float:
        """Among equally good matches, a page that explains comes before a reference, and the changelog comes last."""
        return 0.5 if name == CHANGELOG else 0.7 if name in self.generated else 1

    def _relative(self, path: Path) -> str:
        return path.relative_to(self._root).as_posix()

    def _render(self, name: str) -> Page:
        if name in self.generated:
            return render_page(self.generated[name](), partial(self._resolve, "docs"))
        path = self._written[name]
        return render_page(path.read_text("utf-8"), partial(self._resolve, self._relative(path.parent)))

    def _resolve(self, folder: str, target: str) -> str | None:
        link = urlsplit(target)
        if link.scheme or not link.path:
            return target
        name = self._names_by_path.get(posixpath.normpath(f"{folder}/{link.path}"))
        return name and address_of(name) + (f"#{link.fragment}" if link.fragment else "")


@cache
def manual_with(references: tuple[Reference, ...]) -> Manual:
    """This process's manual. The layers above `api` hand in the references that only they can write."""
    return Manual((*REFERENCES, *references))
