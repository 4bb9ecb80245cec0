"""The form in which names are compared, sorted and searched."""

import unicodedata


def name_key(name: str) -> str:
    """A name without case or accents, so that a search for Borte finds Börte."""
    name = name.replace("\0", "\ufffd")  # PostgreSQL refuses a query that holds this character
    if name.isascii():
        return name.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
