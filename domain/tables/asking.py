"""Rolling a named table on request. One that could change what is another player's waits for their consent."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from pydantic import Field

from domain.core.actions import Rolling, Way, action
from domain.core.actors import Actor
from domain.core.facts import Fact, Mention, Telling, fact
from domain.core.fields import FOR_MODERATORS, CharacterId, DynastyId, Name, TerritoryId
from domain.core.limits import yearly
from domain.core.records import Record, record
from domain.core.refusals import Forbidden, Refused, require
from domain.core.rules import Rules
from domain.core.scene import Scene
from domain.core.state import State
from domain.core.words import percent
from domain.core.years import month_of
from domain.dynasty.characters import mains_allowed
from domain.dynasty.consent import NeedsConsent, Particulars
from domain.dynasty.control import Party, require_authority, require_free, require_house, require_living
from domain.dynasty.people import Character, Dynasty
from domain.formulas.checking import has_dice
from domain.formulas.rules import FormulaRules
from domain.tables.costs import cost_for, obstacles_to_asking, pay_cost
from domain.tables.delays import DELAYED, begin_delay
from domain.tables.names import worked_out
from domain.tables.odds import dangers
from domain.tables.rollers import Roller
from domain.tables.rolling import roll_named
from domain.tables.stakes import in_danger, party_of, require_own_stakes, require_the_worst, targets_at_stake, terms_of
from domain.tables.tables import MAX_AMOUNT, MAX_TIMES, NO_DICE, Kind, NamedTable, NamedTableRules

FIELDS: dict[Kind, str] = {"character": "character", "house": "dynasty", "territory": "territory"}


@record("fortune_sought")
class Sought(Record, frozen=True):
    """A player's roll, which counts against the table's limit for the year or the month."""

    PLURAL = "players' counts of rolls on named tables and of contests"

    table: str
    subject: int
    year: int
    month: int = 1


@fact("fortune_sought")
class TableRollRequested(Fact, frozen=True):
    id: int
    table: str
    subject: int

    def apply(self, state: State) -> None:
        state[Sought].put(Sought(self.id, self.table, self.subject, state.year, month_of(state)))


def require_turns_left(state: State, name: str, key: str, subjects: list[int], most: int, per: str, field: str) -> None:
    """The `subjects` share `most` turns. `key` is that of a table or a contest, and `per` is a year or a month."""
    sought = (each for subject in subjects for each in state[Sought].where("subject", subject))
    earlier = (each for each in sought if (each.table, each.year) == (key, state.year))
    taken = sum(per == "year" or each.month == month_of(state) for each in earlier)
    times = "once" if most == 1 else f"{max(most, 0)} times"
    message = f"{name} may be rolled {times} a {per}. Wait until the next {per}."
    require(taken < min(most, MAX_TIMES * len(subjects)), "rolled_already", message, field)


def _require_players_turns_left(state: State, table: NamedTable, dynasty: int, most: int, field: str) -> None:
    """A player's houses share their turns, or the player could found a house for each roll."""
    player = state[Dynasty][dynasty].player
    houses = [each.id for each in state[Dynasty].where("player", player)] if player else []
    if len(houses) > 1:
        name = f"{state.rules.words.reword('For all your houses together')}, {table.name}"
        require_turns_left(state, name, table.key, houses, most * mains_allowed(state, player), table.per, field)


class OnTable(Rolling):
    # Whether it takes the secret tables, or the others.
    SECRET_TABLES: ClassVar[bool] = False

    table: Annotated[Name, Field(json_schema_extra={"x-names": "table_names"})]

    @classmethod
    def offered(cls, rules: Rules) -> bool:
        return super().offered(rules) and isinstance(rules, NamedTableRules) and bool(rules.named_tables)

    def named_table(self, state: State) -> NamedTable:
        rules = NamedTableRules.of(state)
        if table := rules.table_named(self.table):
            kind, way = ("is", "Roll a secret table") if table.secret else ("is not", "Roll a named table")
            message = f"{table.name} {kind} a secret table. Use “{way}” for it."
            require(table.secret == self.SECRET_TABLES, "wrong_table", message, "table")
            return table
        known = ", ".join(table.name for table in rules.named_tables)
        raise Refused("unknown_table", f"No table is called {self.table}. There are: {known}.", "table")


@action("roll_named_table", "player", label="Roll a named table")
class RollNamedTable(OnTable, NeedsConsent):
    """Roll one of the game's named tables for a character, a house or a territory. Players may where it allows.

    A player's character must be approved, and whatever the table could change on their side must be their own. A regent
    may risk a ward's money, but not the ward's life or skills. The player must be able to pay the cost and the worst
    result. A moderator's roll need not meet these conditions, and pays the cost unless it is free.

    A delayed roll lapses, and its cost is returned, if the table is removed, if someone whom it concerns dies, or if
    the roller or a consenting target passes to another player.

    If the roller dies owing money to a table, their purse pays before anyone inherits, and their house owes the rest.
    If that house is another player's, the debt passes to another character of the roller's player.
    """

    PHRASE = "Roll on {table}[ for {character}][ for {dynasty}][ for {territory}]"

    AFFECTS: ClassVar[tuple[Way, ...]] = ("offer", "hostile")
    LIMITS = (yearly(1_000, "rolls on named tables", "roll_named_table"),)
    ASKS_FIRST = True
    LABELS = {"target_dynasty": "Target house", "free": "Free of its cost and requirements"}

    character: CharacterId | None = None
    """Give a character, a house or a territory, whichever the table is rolled for."""
    dynasty: DynastyId | None = None
    territory: TerritoryId | None = None
    target_character: CharacterId | None = None
    """For a table that has a target: give the character, house or territory that it is aimed at."""
    target_dynasty: DynastyId | None = None
    target_territory: TerritoryId | None = None
    amount: Annotated[int, Field(ge=1, le=MAX_AMOUNT)] | None = None
    """For a table that asks for one, such as how much to sell."""
    free: Annotated[bool, FOR_MODERATORS] = False
    """For moderators: the table's cost is not paid."""

    def _given(self, prefix: str = "") -> dict[Kind, int]:
        return {kind: id for kind, field in FIELDS.items() if (id := getattr(self, prefix + field))}

    def roller(self, state: State) -> Roller:
        ((kind, id),) = self._given().items()
        target = next((Roller.of(state, *given) for given in self._given("target_").items()), None)
        own = Roller.of(state, kind, id)
        return Roller(own.character, own.dynasty, own.territory, target, self.amount or 1)

    def rolls(self, state: State) -> bool:
        rules = NamedTableRules.of(state)
        table = rules.table_named(self.table)
        tables = [step.table for step in rules.steps_from(table)] if table and not table.delay else []
        amounts = (formula for each in tables for row in each.rows for _, formula in row.formulas)
        return any(each.dice != NO_DICE for each in tables) or any(has_dice(f, FormulaRules.of(state)) for f in amounts)

    def _check_subject(self, state: State, kind: Kind, prefix: str = "") -> None:
        id, field = self._given(prefix)[kind], prefix + FIELDS[kind]
        if kind == "character":
            require_living(state, id, field)
        elif kind == "house":
            require(state[Dynasty][id].seat != "extinct", "extinct", "That house is extinct.", field)

    def _check_input(self, state: State, table: NamedTable) -> None:
        kind, targets = table.rolls_for, self._given("target_")
        message = f"{table.name} is rolled for one {kind}. Name one {kind}."
        require([*self._given()] == [kind], "wrong_subject", message, FIELDS[kind])
        self._check_subject(state, kind)
        if table.target == "none":
            require(not targets, "wrong_target", f"{table.name} has no target. Leave that empty.", "table")
        else:
            field = f"target_{FIELDS[table.target]}"
            message = f"{table.name} targets one {table.target}. Name one as the target."
            require([*targets] == [table.target], "wrong_target", message, field)
            require(targets != self._given(), "wrong_target", "Choose a target other than the one who rolls.", field)
            self._check_subject(state, table.target, "target_")

    def _check_amount(self, state: State, table: NamedTable) -> None:
        most = min(worked_out(state, table.up_to, table, self.roller(state)), MAX_AMOUNT)
        message = f"{table.name} takes an amount of at most {most:,}." if table.up_to else "This table takes no amount."
        require(self.amount is None or self.amount <= most, "wrong_amount", message, "amount")
        require(self.amount or not table.up_to, "wrong_amount", f"Give an amount, from 1 to {most:,}.", "amount")

    def to_afford(self, table: NamedTable) -> NamedTable:
        """The table, with the cost that this action itself must pay."""
        return table

    def check(self, state: State, actor: Actor) -> None:
        table = self.named_table(state)
        if not (actor.moderates or table.players):
            raise Forbidden("role", f"Only a moderator may roll {table.name}. Ask one to roll it for you.", "table")
        self._check_input(state, table)
        if not actor.moderates:
            self._check_who_rolls(state, actor, table)
        self._check_amount(state, table)
        if not actor.moderates:
            self._check_players_may(state, actor, table)
        for refusal in () if self.free else obstacles_to_asking(state, self.to_afford(table), self.roller(state)):
            raise refusal
        if state.engine >= 3 and not actor.moderates:
            require_the_worst(state, table, self.roller(state), FIELDS[table.rolls_for])

    def _check_who_rolls(self, state: State, actor: Actor, table: NamedTable) -> None:
        subject, field = self._given()[table.rolls_for], FIELDS[table.rolls_for]
        if self.character:
            person = require_free(state, actor, subject, field)
            message = f"{table.name} is not for someone of {person.name}'s age or sex."
            require(table.suits(person.sex, person.age_in(state.year)), "not_for_them", message, field)
        elif self.dynasty:
            require_house(state, actor, subject, field)
        elif holder := Roller.of(state, table.rolls_for, subject).character:
            require_authority(state, actor, holder, field)
        else:
            raise Forbidden("not_yours", "Nobody holds that territory. Ask a moderator to roll for it.", field)

    def _check_players_may(self, state: State, actor: Actor, table: NamedTable) -> None:
        roller, subject, field = self.roller(state), self._given()[table.rolls_for], FIELDS[table.rolls_for]
        if self.free:
            raise Forbidden("role", "Only a moderator may waive a table's cost and requirements.", "free")
        message = f"{table.name} is only for the houses and characters that it names."
        require(table.includes(self.character, roller.dynasty), "not_for_them", message, field)
        message = f"{table.name} has had its last year, and can no longer be rolled."
        require(table.runs_in(state.year), "table_ended", message, "table")
        most = worked_out(state, table.players, table, roller)
        require_turns_left(state, table.name, table.key, [subject], most, table.per, "table")
        if state.engine >= 3:
            if self.dynasty:
                _require_players_turns_left(state, table, subject, min(most, MAX_TIMES), "table")
            require_own_stakes(state, actor, table, roller, field)
        if table.delay:
            DELAYED.require_room(state, actor)

    def maker(self, state: State, actor: Actor) -> Party:
        party = party_of(self.roller(state), self.named_table(state).rolls_for)
        assert party
        return party

    def consents(self, state: State, actor: Actor) -> Iterable[Party]:
        table = self.named_table(state)
        return () if table.hostile else targets_at_stake(state, table, self.roller(state))

    def particulars(self, state: State) -> Particulars:
        table, roller = self.named_table(state), self.roller(state)
        terms = terms_of(NamedTableRules.of(state), table, cost_for(state, table, roller))
        return {"terms": terms, "deadly": int(in_danger(state, table, roller.side(True), roller))}

    def in_words(self, maker: Party, particulars: Particulars) -> Telling:
        ((kind, id),), chosen = self._given("target_").items(), self.amount
        return (
            *(maker.mention, f" asks to roll {self.table} on ", Mention(FIELDS[kind], id)),
            f", with the amount {chosen:,}" if chosen else "",
            ". Whichever row comes up will take effect, and the page of named tables lists them all.",
            " The roll can kill." if particulars["deadly"] else "",
        )

    def question(self, state: State) -> str | None:
        warnings = (
            f"{state[Character][id].name} has a {percent(chance)} chance ({chance}) of dying by this roll."
            for id, chance in dangers(state, self.named_table(state), self.roller(state)).items()
        )
        return " ".join(warnings) or None

    def carry_out(self, scene: Scene, actor: Actor) -> None:
        state, table, roller = scene.state, self.named_table(scene.state), self.roller(scene.state)
        subject = self._given()[table.rolls_for]
        if not actor.moderates:
            scene.record(TableRollRequested(state[Sought].next_id, table.key, subject))
        paid = {} if self.free else pay_cost(scene, table, roller)
        if table.delay:
            begin_delay(scene, table, roller, paid)
        else:
            roll_named(scene, table, roller, f"asked/{table.key}/{subject}", asked=True)
