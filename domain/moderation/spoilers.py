"""Spoilers as Discord and Reddit write them: ||like this|| and >!like this!<."""

import re

COVERED = "[spoiler]"
# Code and escaped marks are matched so as to be passed over. Bars that span a table's rows are its empty cells.
_SPOILER = re.compile(r"`[^`\n]+`|\\.|\|\|((?:(?!\|\n|\n\|).)+?)\|\||>!((?:(?!>!).)+?)!<", re.DOTALL)


def with_spoilers_as(text: str, template: str) -> str:
    """`template` has {} where a spoiler's own words go, if they are to be kept."""
    return _SPOILER.sub(lambda found: template.format(found[1] or found[2]) if found.lastindex else found[0], text)


def without_spoilers(text: str) -> str:
    """For plain text, where nothing can be covered."""
    return with_spoilers_as(text, COVERED)
