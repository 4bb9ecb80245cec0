"""Finding any of many phrases in a text, however it spells them, in a time that hardly grows with their number."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from html import unescape
from unicodedata import combining, normalize
from urllib.parse import unquote

_WORD = re.compile(r"[^\W_]+")
_SPACE = re.compile(r"[,.;:]*\s[\s/|-]*")
# Between two words, any marks count as a space: Markdown has its stars, and a link its hyphens and plus signs.
_GAP = r"[\W_]+"
# A link's escapes, HTML's entities, and the characters that a page does not show.
_DISGUISE = re.compile(r"(?:%[0-9a-fA-F]{2})+|&#?\w{1,32};|[*~`|\\\u00ad\u200b-\u200f\u2060\ufeff]+")


def _folded(text: str) -> str:
    """Equal for any two spellings that a pattern which ignores case takes for the same, the Turkish i included."""
    return text.lower() if text.isascii() else text.casefold().replace("ı", "i").replace("\u0307", "")


def _is_spaced(letter: str) -> bool:
    """Whether it belongs to a script that puts spaces between its words."""
    return letter.isdigit() or letter.lower() != letter.upper()


def _shown(disguise: re.Match[str]) -> str:
    text = disguise[0]
    return unquote(text) if text[0] == "%" else unescape(text) if text[0] == "&" else ""


def _origins(text: str) -> list[tuple[int, int]]:
    """For each character of the text without its disguises, the stretch of the text that it came from."""
    origins: list[tuple[int, int]] = []
    done = 0
    for disguise in _DISGUISE.finditer(text):
        origins += [(at, at + 1) for at in range(done, disguise.start())] + [disguise.span()] * len(_shown(disguise))
        done = disguise.end()
    return origins + [(at, at + 1) for at in range(done, len(text))]


def _composed(text: str) -> str:
    """An accent can be part of its letter or a character that follows it, and the two look the same."""
    return normalize("NFC", text)


def _composed_origins(text: str, origins: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The origins of a text's characters, once each letter is joined with its accents."""
    joined: list[tuple[int, int]] = []
    start = 0
    for end in range(1, len(text) + 1):
        following = text[end : end + 1]
        if following and combining(following):
            continue
        letter = _composed(text[start:end])
        # The parts of a Korean syllable join too, though none is an accent.
        if _composed(letter + following) == letter + _composed(following):
            joined += [(origins[start][0], origins[end - 1][1])] * len(letter)
            start = end
    return joined


class _Phrase:
    def __init__(self, text: str) -> None:
        self._parts = list(filter(None, _SPACE.split(text)))
        # Any text that holds the phrase has its longest part, and has each of these as a whole word.
        self.longest = _folded(max(self._parts, key=len))
        self.words = {word for word in _WORD.findall(_folded(text)) if _is_spaced(word[0]) and _is_spaced(word[-1])}

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        before = r"(?<![^\W_])" if _is_spaced(self._parts[0][0]) else ""
        after = r"(?![^\W_])" if _is_spaced(self._parts[-1][-1]) else ""
        return re.compile(before + _GAP.join(map(re.escape, self._parts)) + after, re.IGNORECASE)


class Phrases:
    """A text's words pick out the few phrases that it may hold, and only those are searched for."""

    def __init__(self, texts: Iterable[str]) -> None:
        phrases = [_Phrase(text) for text in set(texts) if _SPACE.sub("", text)]
        self._by_word: dict[str, list[_Phrase]] = defaultdict(list)
        uses = Counter(word for phrase in phrases for word in phrase.words)
        for phrase in phrases:
            if phrase.words:  # under its rarest word, since many addresses share "street"
                self._by_word[min(phrase.words, key=lambda word: (uses[word], -len(word)))].append(phrase)
        self._unspaced = [phrase for phrase in phrases if not phrase.words]
        self._any_unspaced = re.compile("|".join(re.escape(phrase.longest) for phrase in self._unspaced))

    def __bool__(self) -> bool:
        return bool(self._by_word or self._unspaced)

    def _candidates(self, text: str) -> list[_Phrase]:
        folded = _folded(text)
        words = set(_WORD.findall(folded))
        found = [each for word in self._by_word.keys() & words for each in self._by_word[word] if each.words <= words]
        if self._unspaced and self._any_unspaced.search(folded):
            found += [phrase for phrase in self._unspaced if phrase.longest in folded]
        return found

    def may_be_in(self, text: str) -> bool:
        plain = _composed(_DISGUISE.sub(_shown, text))
        return bool(self._candidates(text) or (plain != text and self._candidates(plain)))

    def _spans(self, text: str) -> list[tuple[int, int]]:
        return [found.span() for phrase in self._candidates(text) for found in phrase.pattern.finditer(text)]

    def replaced(self, text: str, replacement: str) -> str:
        """Phrases that overlap are replaced together."""
        spans, plain = self._spans(text), _DISGUISE.sub(_shown, text)
        composed = _composed(plain)
        if composed != text and (disguised := self._spans(composed)):
            origins = _origins(text) if composed == plain else _composed_origins(plain, _origins(text))
            spans += [(origins[start][0], origins[end - 1][1]) for start, end in disguised]
        kept, done = list[str](), 0
        for start, end in sorted(spans):
            if start >= done:
                kept += [text[done:start], replacement]
            done = max(done, end)
        return "".join(kept) + text[done:]
