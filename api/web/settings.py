"""Forms for what is kept outside the log, which has no position to tell how old they are.

Such a form carries a mark of each field as it was shown: `as_shown` in macros.html.
"""

from collections.abc import Mapping

from api.web.forms import mark_of
from application.staleness import Stale


def require_seen(form: Mapping[str, object], what: str, stands: Mapping[str, object], **wanted: object) -> None:
    """Refuse to overwrite what the form did not show. A second sending finds what it wants, and passes."""
    for name, value in wanted.items():
        if f"_was.{name}" in form and mark_of(stands.get(name)) not in (form[f"_was.{name}"], mark_of(value)):
            raise Stale(f"{what} has changed")
