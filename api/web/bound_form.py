"""A form that was sent and is shown again, with what was typed into it and why it was refused.

Every form with fields sends its name in `_form`. After a refusal its page is rendered again, and the form of that
name gets a `BoundForm`. If the page no longer has that form, the action's own page shows it. Write a form by hand
like this:

    {% call(form) m.form(v.root ~ "/do/hold_feast") %}
      {{ m.sending({}, none) }}
      <input name="name" value="{{ form.value('name') }}"{{ m.invalid(form, "name") }}>{{ m.error_of(form, "name") }}
      <button>Hold it</button>
    {% endcall %}

To fold a form away, put it in `{% call m.details() %}`, which opens when the form is refused.
"""

from collections.abc import Mapping
from typing import Any

from api.web.forms import field_label, flattened, input_from
from application.staleness import Stale
from domain.core.fields import Form
from domain.core.refusals import Invalid, Refused


class BoundForm:
    """With no arguments it is a form that has not been sent, and gives back whatever defaults it is asked with."""

    def __init__(self, name: str = "", typed: Mapping[str, Any] | None = None, refusal: Refused | None = None) -> None:
        self.name, self.refusal = name, refusal
        self.typed = {field: text for field, text in (typed or {}).items() if isinstance(text, str)}
        self.errors = dict(refusal.problems) if refusal else {}
        # The fields whose errors the page has shown so far, and whether it has shown the form itself.
        self.reported: list[str] = []
        self.on_the_page = False
        self._merged = refusal.merged if isinstance(refusal, Stale) else None
        # An old form is refused once, so it comes back as new. After any other refusal it is as old as it was.
        if isinstance(refusal, Stale):
            self.typed.pop("_seen", None)
        if self._merged is not None:
            self.typed = {field: "" for field in self.typed if not field.startswith("_")} | flattened(self._merged)

    def __bool__(self) -> bool:
        return bool(self.name)

    def input(self, shape: type[Form]) -> dict[str, Any]:
        return input_from(shape, self.typed) if self._merged is None else self._merged

    def value(self, field: str, default: object = "") -> object:
        return self.typed.get(field, default)

    def ticked(self, field: str, default: bool = False) -> bool:
        """A browser sends nothing for a box that is not ticked."""
        return field in self.typed if self else default

    def place(self) -> str:
        """Note that the page shows this form, so that its alert need not go at the top."""
        self.on_the_page = True
        return ""

    def report(self, field: str) -> str:
        """Note that the page shows this field's error, so that the alert need not repeat it."""
        self.reported.append(field)
        return ""

    def alert(self, in_full: bool = False) -> str:
        """Whatever the page has not said beside a field. With `in_full`, it repeats those errors too."""
        if self.refusal is None or not self.refusal.problems:
            return str(self.refusal or "")
        lines = []
        for where, what in self.refusal.problems:
            if where not in self.reported:
                lines.append(f"{field_label(where)}: {what}" if where and isinstance(self.refusal, Invalid) else what)
            elif in_full:
                lines.append(what)
        return "\n".join(lines) or "See the marked field."
