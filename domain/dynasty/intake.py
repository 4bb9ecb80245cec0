"""What the rows of a position share: finding what they name, and telling the new from what was already here."""

from domain.core.fields import Form
from domain.core.records import R, Record
from domain.core.refusals import Refused, require
from domain.core.rules import Module
from domain.core.scene import Scene
from domain.dynasty.newcomers import known_refs
from domain.dynasty.people import Character
from domain.titles.titles import Title


def left_as_it_is(subject: str, facts: list[str]) -> str:
    return f"{subject} is already here and is not changed. The file differs in: {', '.join(facts).replace('_', ' ')}."


class Differs(Refused):
    """The campaign has this already, in another form. That is worth a warning, and stops nothing."""


class Intake:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.state = scene, scene.state
        self._before = dict(scene.state.last_ids)
        self._names: dict[str, dict[str, int]] = {}
        self._seen: set[tuple[object, ...]] = set()
        # Each liege and vassal between whom a grant was entered. Another between them can close no loop.
        self.links: set[tuple[int, int]] = set()
        # The battles that were entered. One may have the id of a battle that was taken back, so `is_new` cannot tell.
        self.battles: set[int] = set()
        self.ids = {ref: person.id for ref, person in known_refs(scene.state).items()}
        # Titles by their male and female forms, in lower case.
        self.forms = {form.casefold(): held.id for held in scene.state[Title] for form in held.forms}

    def is_new(self, record: Record) -> bool:
        return record.id > self._before.get(record.KIND, 0)

    def require_module(self, module: Module, field: str) -> None:
        message = f"This campaign does not play with that. A moderator can switch on the rule {module.name}."
        require(self.state.rules.plays(module), "game_off", message, field)

    def once(self, field: str, *key: object) -> None:
        require(key not in self._seen, "twice", "An earlier row has this already.", field)
        self._seen.add(key)

    def person(self, ref: str, field: str) -> Character:
        require(ref in self.ids, "not_found", f"No one has the id {ref}.", field)
        return self.state[Character][self.ids[ref]]

    def means(self, ref: str | None, character: int | None) -> bool:
        return self.ids.get(ref or "") == character

    def living(self, ref: str, field: str) -> Character:
        person = self.person(ref, field)
        require(person.alive, "dead", f"{person.name} is dead.", field)
        return person

    def find(self, kind: type[R], name: str) -> R | None:
        table, ids = self.state[kind], self._names.setdefault(kind.KIND, {})
        if len(ids) != len(table):
            ids.update({record.title.casefold(): record.id for record in table})
        return table.get(ids.get(name.casefold()))

    def find_title(self, name: str) -> Title | None:
        """By its own name, or else by either form of it."""
        by_form = self.forms.get(name.casefold()) if self.state.engine >= 3 else None
        return self.find(Title, name) or self.state[Title].get(by_form)

    def named(self, kind: type[R], name: str, field: str) -> R:
        found = self.find(kind, name)
        require(found, "not_found", f"There is no {kind.KIND} called {name}.", field)
        assert found
        return found

    def remember(self, kind: type[Record], id: int, name: str) -> None:
        """This spares a search of the whole table after each addition."""
        self._names[kind.KIND][name.casefold()] = id


class PositionRow(Form):
    """One row. People are named by their ids in the roster, and everything else by its name."""

    def enter(self, intake: Intake) -> None:
        """Record what the campaign lacks of this, or refuse."""
        raise NotImplementedError

    def compare(self, subject: str, **agrees: bool) -> None:
        """Warn of each field that the row gives, and in which the campaign's record does not agree."""
        given = {field for field in self.model_fields_set if getattr(self, field) is not None}
        if differing := [field for field, same in agrees.items() if field in given and not same]:
            raise Differs("differs", left_as_it_is(subject, differing), differing[0])
