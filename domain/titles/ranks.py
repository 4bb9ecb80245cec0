"""The rank that a title's name suggests."""

from domain.titles.module import TitleRules

OFFICE = "office"
# Words in a title's name that tell its rank, besides the rank's own.
_STYLES = {
    "emperor": "empress khagan tsar tsarina czar kaiser",
    "king": "queen khan sultan shah",
    "prince": "princess",
    "duke": "duchess archduke archduchess",
    "count": "countess earl marquess marquis margrave viscount",
    "baron": "baroness",
    "lord": "lady",
    "knight": "sir ser dame",
    OFFICE: "hand master keeper chancellor steward marshal constable commander",
}
_SINCE_ENGINE_3 = {
    "emperor": "czarina kaiserin",
    "king": "khatun sultana shahbanu",
    "count": "jarl marchioness marquise margravine landgrave landgravine viscountess",
    OFFICE: "admiral chamberlain justiciar treasurer",
}


def _by_word(styles: dict[str, str]) -> dict[str, str]:
    return {word: rank for rank, words in styles.items() for word in (rank, *words.split())}


RANK_BY_WORD = _by_word(_STYLES) | _by_word(_SINCE_ENGINE_3)


def likely_rank(name: str, ranks: tuple[str, ...]) -> str:
    """Guesses a title's rank from the first word that suggests one.

    Hand of the King and Lord Chancellor are both offices.
    """
    words = [part for word in name.casefold().split() for part in ([word] if word in ranks else word.split("-"))]
    first = next((word for word in words if word in ranks or word in RANK_BY_WORD), "lord")
    style = words[: words.index("of")] if "of" in words else words
    if first in ("lord", "lady") and OFFICE in ranks and OFFICE in map(RANK_BY_WORD.get, style):
        return OFFICE
    return first if first in ranks else _nearest(RANK_BY_WORD[first], ranks)


def _nearest(usual: str, ranks: tuple[str, ...]) -> str:
    """The game's closest rank to one of the usual ones. A title of nobility does not become an office."""
    noble = [rank for rank in ranks if rank != OFFICE]
    if usual in ranks or usual == OFFICE or not noble:
        return usual if usual in ranks else ranks[-1]
    level = TitleRules.ranks.index
    distances = {rank: abs(level(RANK_BY_WORD[rank]) - level(usual)) for rank in noble if rank in RANK_BY_WORD}
    return min(distances, key=distances.__getitem__, default=noble[-1])


def likely_rank_in_engine_2(name: str, ranks: tuple[str, ...]) -> str:
    by_word = _by_word(_STYLES)
    named = (word if word in ranks else by_word.get(word) for word in name.casefold().split())
    return next((rank for rank in (*named, "lord") if rank and rank in ranks), ranks[-1])
