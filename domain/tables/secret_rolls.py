"""Rolling a secret table. Its dice and its answer are sealed, and stand through every correction."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from typing import Annotated

from msgspec import Struct, structs
from pydantic import Field

from domain.core.actions import Action, action
from domain.core.actors import Actor, Audience
from domain.core.dice import Rolled
from domain.core.facts import PROSE, Fact, Mention, PlainTelling, Telling, fact
from domain.core.fields import MAX_ID, Name
from domain.core.limits import yearly
from domain.core.records import SecretRecord, record
from domain.core.refusals import Forbidden, require
from domain.core.rewinding import Blank
from domain.core.rules import Rules
from domain.core.scene import Scene
from domain.core.state import State
from domain.core.years import Date, date_of
from domain.custom_fields.own_fields import OwnField, span_around
from domain.custom_fields.values import SecretFieldSet, audience_of, secret_value
from domain.dynasty.control import Party, player_for, players_behind
from domain.dynasty.people import Character
from domain.rolls.blind import record_unseen
from domain.rolls.final import seal_for_good
from domain.tables.asking import RollNamedTable
from domain.tables.costs import cost_for
from domain.tables.fields import field_of, revealed_field, value_after
from domain.tables.names import worked_out
from domain.tables.rollers import Roller
from domain.tables.rolling import PURPOSE, cast
from domain.tables.secret_costs import SecretTablePaid
from domain.tables.stakes import party_of
from domain.tables.tables import MAX_TIMES, NamedTable, NamedTableRules, Row


class SecretChange(Struct, frozen=True):
    field: int
    subject: int
    set_to: str
    add: str


@record("secret_table_roll", listed_as="secret_table_rolls", lasting=True)
class SecretTableRoll(SecretRecord, frozen=True):
    """A secret roll on a named table, with what was learned. Its id is that of the action that rolled it."""

    table: str
    subject: int
    # None if it was a moderator's own roll.
    player: int | None
    date: Date
    roll: int
    # It used up one payment of the table's cost.
    paid: bool
    outcomes: tuple[str, ...]
    learned: Annotated[tuple[str, ...], PROSE]
    changes: tuple[SecretChange, ...]
    target: Mention | None = None

    @property
    def owner(self) -> int:
        return self.subject


@fact("secret_table_rolled")
class SecretTableRolled(Fact, frozen=True):
    result: SecretTableRoll
    telling: Annotated[PlainTelling, PROSE]

    def apply(self, state: State) -> None:
        state[SecretTableRoll].put(self.result)

    def tell(self) -> Telling:
        return self.telling

    @property
    def roll(self) -> int:
        return self.result.roll


def _learned(state: State, table: NamedTable, row: Row, roller: Roller) -> str:
    aimed = table.target != "none"
    field, subject = revealed_field(state, table, row), roller.side(aimed).subject(table.kind_for(aimed))
    value = secret_value(state, field, subject) if field and subject else None
    if field is None or value is None:
        return f"{row.reveals} is empty."
    if not row.roughly:
        return f"{field.name}: {value.rstrip('.')}."
    if field.holds != "number":
        return f"{field.name} is filled in."
    return "{} is at least {:,}, and less than {:,}.".format(field.name, *span_around(Decimal(value)))


def _change(state: State, table: NamedTable, row: Row, roller: Roller) -> SecretChange | None:
    subject = roller.side(row.on_target).subject(table.kind_for(row.on_target))
    field = field_of(state, table, row.field, row)
    return SecretChange(field.id, subject, row.set_to, row.add) if field and subject else None


def _as_one_roll(scene: Scene, first: NamedTable, rolls: list[Rolled], outcome: str) -> Rolled:
    """However many tables it led to, the public must see one roll. The first table's modifiers are the ones listed."""
    dice = tuple(die for roll in rolls for die in roll.dice)
    rows = tuple(f"{roll.rows[0]}, with a total of {roll.total}" for roll in rolls)
    head = rolls[0] if rolls else Rolled(scene.next_roll, PURPOSE, None, (), outcome)
    return structs.replace(head, dice=dice, outcome=outcome, rows=rows, note=first.name)


@action("roll_secret_table", "player", label="Roll a secret table")
class RollSecretTable(RollNamedTable):
    """Roll one of the game's secret tables. Only you learn the result. If it has a cost, pay that first.

    Everyone else sees only that a blind roll was made. The answer stands through corrections, and the roll cannot be
    voided. A secret table has no delay or amount, its modifiers read only what is public, and no open table or contest
    can lead to it. To change the target's field, it must be hostile.
    """

    SECRET_TABLES = True
    MAY_BE_SECRET = True
    SLASH_COMMAND = "secret-table"
    AFFECTS = ("hostile",)
    ASKS_FIRST = False
    LIMITS = (yearly(1_000, "rolls on secret tables", "roll_secret_table"),)

    table: Annotated[Name, Field(json_schema_extra={"x-names": "secret_table_names"})]

    @classmethod
    def offered(cls, rules: Rules) -> bool:
        return super().offered(rules) and isinstance(rules, NamedTableRules) and bool(rules.secret_table_names)

    def rolls(self, state: State) -> bool:
        return True

    def consents(self, state: State, actor: Actor) -> Iterable[Party]:
        return ()

    def question(self, state: State) -> None:
        return None

    def to_afford(self, table: NamedTable) -> NamedTable:
        return replace(table, cost={})

    def _player(self, state: State, actor: Actor) -> int | None:
        """A moderator rolls for their own people as a player does."""
        if self.on_behalf_of or not actor.moderates:
            return self.acting(actor).member
        ((kind, id),) = self._given().items()
        party = party_of(Roller.of(state, kind, id), kind)
        return actor.member if party and player_for(state, party) == actor.member else None

    def _judges(self, state: State) -> Audience:
        """A dispute asks this again later, when a correction may have unmade some of those who were named."""
        sides = (Roller.of(state, *given) for given in (*self._given().items(), *self._given("target_").items()))
        people = (side.character for side in sides if side.character in state[Character])
        return Audience.of(involved=tuple(member for id in people for member in players_behind(state, id or 0)))

    def sealed_for(self, state: State, actor: Actor) -> Audience:
        if not all(named.id in state.tables.get(named.kind, (named.id,)) for named in self.named):
            return Audience.only()
        player = self._player(state, actor)
        return Audience.only(player, actor.member) if player else self._judges(state)

    def blind_for(self, state: State, actor: Actor) -> Audience:
        return self.sealed_for(state, actor)

    def require_allowed(self, state: State, actor: Actor) -> None:
        """Only rolls that the actor can read are counted, so that a refusal gives no other away."""
        super().require_allowed(state, actor)
        require(not self.luck, "blind_luck", "A secret roll takes no luck word. Leave that empty.", "luck")
        table, roller, player = self.named_table(state), self.roller(state), self._player(state, actor)
        if actor.moderates and player != actor.member and not self._judges(state).judged_by(actor):
            raise Forbidden("involved", "Your own house is involved, so another moderator must roll this.")
        if player is None:
            return
        if actor.moderates and not self.on_behalf_of:
            self.check(state, Actor("player", player, actor.bench))
        subject, today = self._given()[table.rolls_for], date_of(state)
        known = (each for each in state[SecretTableRoll].where("subject", subject) if each.audience.admits(actor))
        earlier = [each for each in known if (each.table, each.player) == (table.key, player)]
        taken = sum(each.date == today if table.per == "month" else each.date.year == today.year for each in earlier)
        most = min(worked_out(state, table.players, table, roller), MAX_TIMES)
        message = f"{table.name} may be rolled {'once' if most == 1 else f'{most} times'} a {table.per}."
        require(taken < most, "rolled_already", message, "table")
        payments = len(state[SecretTablePaid].where("buys", (table.key, subject, player)))
        covered = not cost_for(state, table, roller) or payments > sum(each.paid for each in earlier)
        message = f"{table.name} has a cost, which is paid in public. Pay it first, with “Pay for a secret table”."
        require(covered, "unpaid", message, "table")

    def decide(self, scene: Scene) -> None:
        state, first, asker = scene.state, self.named_table(scene.state), self.roller(scene.state)
        rules, roller, rolls, steps = NamedTableRules.of(state), asker, [], list[tuple[NamedTable, Row, Roller]]()
        table: NamedTable | None = first
        while table and roller.subject(table.rolls_for):
            rolled, row = cast(scene, table, roller, f"secret/{len(steps)}")
            rolls += [rolled] if rolled else []
            steps.append((table, row, roller))
            table, roller = rules.table_named(row.then), roller.side(row.on_target)
        audience, player = self.sealed_for(state, scene.actor), self._player(state, scene.actor)
        outcomes = tuple(row.outcome.rstrip(".") for _, row, _ in steps)
        roll = _as_one_roll(scene, first, rolls, ". ".join(outcomes))
        record_unseen(scene, roll, audience)
        learned = tuple(_learned(state, *step) for step in steps if step[1].reveals)
        changes = tuple(filter(None, (_change(state, *step) for step in steps)))
        paid = bool(player and cost_for(state, first, asker))
        about = (first.key, self._given()[first.rolls_for], player, date_of(state), roll.id, paid)
        target = asker.target.mention(first.kind_for(True)) if asker.target else None
        result = SecretTableRoll(scene.action, audience, *about, outcomes, learned, changes, target)
        aimed: tuple[str | Mention, ...] = (" on ", target) if target else ()
        told = (f"{first.name}, in secret, for ", asker.mention(first.rolls_for), *aimed)
        seal_for_good(scene, audience, SecretTableRolled(result, (*told, " ".join((f": {roll.outcome}.", *learned)))))


@action("change_secret_fields", "host")
class ChangeSecretFields(Action):
    """Make the changes to secret fields that a roll on a secret table called for.

    The roll is never played again. This is, so that a correction keeps the changes in their place among later ones.
    """

    MAY_BE_SECRET = True

    rolled_by: Annotated[int, Field(ge=1, le=MAX_ID)]
    steps: Annotated[int, Field(ge=1, le=MAX_TIMES)]
    """As many as any roll could need, so that their number does not show which row came up."""

    def sealed_for(self, state: State, actor: Actor) -> Audience:
        return Audience.only()

    def decide(self, scene: Scene) -> None:
        state = scene.state
        changes: list[SecretChange | None] = [*state[SecretTableRoll][self.rolled_by].changes]
        for change in changes + [None] * (self.steps - len(changes)):
            field = state[OwnField].get(change.field) if change else None
            if not (change and field and change.subject in state.tables[field.on]):
                scene.seal(Audience.only(), Blank())
                continue
            row, was = Row(outcome="", set_to=change.set_to, add=change.add), secret_value(state, field, change.subject)
            audience, value = audience_of(state, field, change.subject), value_after(row, field, was)
            scene.seal(audience, SecretFieldSet(scene.position, audience, field.id, change.subject, value))


def changes_to_fields(state: State) -> Action | None:
    if state.current.id not in state[SecretTableRoll]:
        return None
    tables = NamedTableRules.of(state).named_tables
    steps = sum(table.secret and any(row.field for row in table.rows) for table in tables)
    return ChangeSecretFields.parse({"rolled_by": state.current.id, "steps": steps}) if steps else None
