"""Masking the words that moderators have hidden, in whatever a reader is about to be given."""

import re
from collections import namedtuple
from collections.abc import Iterable, Sequence
from dataclasses import fields, is_dataclass, replace
from functools import cache, lru_cache
from typing import Any, TypeVar
from unicodedata import normalize

from msgspec import Struct, json, structs
from sqlalchemy import Connection, select

from domain.core.refusals import Refused
from domain.moderation.hiding import MASK, Hiding
from ledger.database import batches
from projections import tables
from projections.name_keys import name_key
from projections.reading.phrases import Phrases
from projections.reading.vocabulary import vocabulary, words_of

T = TypeVar("T")

_JSON_COLUMNS = {"body", "telling", "created"}
_TIME_OR_DIGEST = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+Z|[0-9a-f]{64,}")


def _is_the_rules_own(text: str) -> bool:
    """Code looks things up by values such as `old_age`, so hiding the word “age” must leave those alone."""
    if _TIME_OR_DIGEST.fullmatch(text):
        return True
    return text[:1].islower() and all(part.isdigit() or part in vocabulary() for part in words_of(text))


@cache
def _row_type(names: tuple[str, ...]) -> Any:
    return namedtuple("MaskedRow", names, rename=True)


class Mask:
    """False while nothing is hidden."""

    def __init__(self, texts: Iterable[str]) -> None:
        # As typed, with each accent joined to its letter, and as names are searched.
        self._hidden = Phrases(form for text in texts for form in (text, normalize("NFC", text), name_key(text)))

    def __bool__(self) -> bool:
        return bool(self._hidden)

    def text(self, text: str) -> str:
        masked = self._hidden.replaced(text, MASK)
        return text if masked == text or _is_the_rules_own(text) else masked

    def __call__(self, value: T) -> T:
        """For what comes from the state or the log, and not from a query: text, or structs and lists that hold it."""
        masked: T = self._walk(value) if self else value
        return masked

    def _walk(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, Struct):
            return structs.replace(value, **{name: self._walk(part) for name, part in structs.asdict(value).items()})
        if is_dataclass(value) and not isinstance(value, type):
            return replace(value, **{field.name: self._walk(getattr(value, field.name)) for field in fields(value)})
        if isinstance(value, dict):
            return {self._walk(key): self._walk(part) for key, part in value.items()}
        if isinstance(value, list | tuple):
            return getattr(value, "_make", type(value))(map(self._walk, value))
        return value

    def refusal(self, refused: Refused) -> None:
        """The rules name people in their refusals."""
        refused.args, refused.problems = self(refused.args), self(refused.problems)

    def among(self, texts: Sequence[str]) -> dict[str, str]:
        """Those of many texts that hold hidden words, each with its masked form."""
        suspects = (text for batch in batches(texts, 100) if self._hidden.may_be_in(" ".join(batch)) for text in batch)
        return {text: masked for text in suspects if (masked := self.text(text)) != text}

    def rows(self, rows: Sequence[Any]) -> list[Any]:
        def masked(row: Any) -> Any:
            texts = " ".join([cell for cell in row if isinstance(cell, str)])
            # In JSON, a line break is written with a letter, which would join the word after it.
            if not ("\\" in texts or self._hidden.may_be_in(texts)):
                return row
            return _row_type(row._fields)(*map(self._cell, row._fields, row))

        return list(map(masked, rows))

    def _cell(self, column: str, cell: Any) -> Any:
        if cell and column in _JSON_COLUMNS:
            return json.encode(self._walk(json.decode(cell))).decode()
        return self._walk(cell)


@lru_cache(maxsize=64)
def mask_of(texts: tuple[str, ...]) -> Mask:
    return Mask(texts)


def masks_in(connection: Connection, builds: Sequence[int]) -> dict[int, Mask]:
    """What is hidden now in each of these builds of the read models."""
    c, texts = tables.records.c, {build: list[str]() for build in builds}
    hidings = select(c.build, c.body).where(c.build.in_(builds), c.kind == Hiding.KIND, c.until == tables.FOREVER)
    for build, body in connection.execute(hidings):
        texts[build].append(json.decode(body, type=Hiding).text)
    return {build: mask_of(tuple(hidden)) for build, hidden in texts.items()}
