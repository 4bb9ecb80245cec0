"""What a page calls an action, field or choice. Actions and subjects declare the labels that are not just the name."""

from functools import cache

from domain.core.actions import ACTIONS, Action
from domain.core.fields import Form
from domain.subjects import parts_in

# Any action may have these fields.
COMMON = {"luck": "Luck word", "post": "Link to the post"}


@cache
def _labels(form: type[Form] | None) -> dict[str, str]:
    """An action's own labels come before those of the subjects. Where no form is known, all actions' labels count."""
    shared = COMMON | {name: text for subject in parts_in("api").values() for name, text in subject.labels.items()}
    if form:
        return shared | (form.LABELS if issubclass(form, Action) else {})
    # A field can share its name with an action, as `roll` does. The name then means the action.
    of_fields = {name: text for each in ACTIONS.values() for name, text in each.LABELS.items() if name not in ACTIONS}
    return of_fields | shared | {name: action.LABEL for name, action in ACTIONS.items() if action.LABEL}


def heading(name: object) -> str:
    text = str(name).replace("_", " ")
    return text[:1].upper() + text[1:]


def label(name: object, form: type[Form] | None = None) -> str:
    return _labels(form).get(str(name)) or heading(name)


def row_label(name: str, form: type[Form] | None = None) -> str:
    """One row of a list. By default it is the list's label without its "s"."""
    return _labels(form).get(f"{name}[]") or label(name, form).removesuffix("s")
