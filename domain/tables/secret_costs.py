"""Paying for a secret table. Nothing sealed may change a balance, so the payment is a public action of its own."""

from typing import Annotated

from pydantic import Field

from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.facts import Fact, Mention, Telling, fact
from domain.core.fields import CharacterId, DynastyId, Name, TerritoryId
from domain.core.limits import yearly
from domain.core.records import Record, record
from domain.core.refusals import Refused, require
from domain.core.rules import Rules
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import require_voice
from domain.tables.asking import FIELDS
from domain.tables.costs import cost_for, pay_cost, shortfalls
from domain.tables.rollers import Roller
from domain.tables.stakes import party_of, require_own_stakes
from domain.tables.tables import NamedTable, NamedTableRules


@record("secret_table_payment", listed_as="secret_table_payments")
class SecretTablePaid(Record, frozen=True):
    """A payment that lets its player roll a secret table once, at any later time.

    Whether they have done so is secret.
    """

    table: str
    subject: int
    player: int

    @property
    def buys(self) -> tuple[str, int, int]:
        return self.table, self.subject, self.player


@fact("secret_table_paid_for")
class SecretTablePaidFor(Fact, frozen=True):
    payment: SecretTablePaid
    name: str
    payer: Mention

    def apply(self, state: State) -> None:
        state[SecretTablePaid].put(self.payment)

    def tell(self) -> Telling:
        return (f"A roll on the secret table {self.name} has been paid for, for ", self.payer, ".")


@action("pay_for_secret_table", "player", label="Pay for a secret table")
class PayForSecretTable(Action):
    """Pay the cost of one roll on a secret table. Everyone sees the payment, but not when you roll, or at whom."""

    SLASH_COMMAND = "pay-for-table"
    LIMITS = (yearly(1_000, "payments for secret tables", "pay_for_secret_table"),)
    PHRASE = "Pay for a roll on {table}[ for {character}][ for {dynasty}][ for {territory}]"

    table: Annotated[Name, Field(json_schema_extra={"x-names": "secret_table_names"})]
    character: CharacterId | None = None
    """Give a character, a house or a territory, whichever the table is rolled for."""
    dynasty: DynastyId | None = None
    territory: TerritoryId | None = None

    @classmethod
    def offered(cls, rules: Rules) -> bool:
        tables = rules.named_tables if isinstance(rules, NamedTableRules) else ()
        return super().offered(rules) and any(table.secret and table.cost for table in tables)

    def _asked(self, state: State) -> tuple[NamedTable, Roller]:
        table = NamedTableRules.of(state).table_named(self.table)
        if not (table and table.secret):
            raise Refused("unknown_table", f"No secret table is called {self.table}.", "table")
        field = FIELDS[table.rolls_for]
        given = [name for name in FIELDS.values() if getattr(self, name)]
        message = f"{table.name} is rolled for one {table.rolls_for}. Name one."
        require(given == [field], "wrong_subject", message, field)
        return table, Roller.of(state, table.rolls_for, getattr(self, field))

    def check(self, state: State, actor: Actor) -> None:
        table, roller = self._asked(state)
        field, party = FIELDS[table.rolls_for], party_of(roller, table.rolls_for)
        message = "A moderator's own roll costs nothing. To pay for a player, say which one."
        require(party and actor.member, "no_player", message, "on_behalf_of")
        assert party
        player = Actor("player", actor.member)
        require_voice(state, player, field, party)
        require_own_stakes(state, player, table, roller, field)
        require(table.players, "role", f"Only a moderator may roll {table.name}, so there is nothing to pay.", "table")
        message = f"{table.name} is not for them, or has had its last year."
        allowed = table.includes(self.character, roller.dynasty) and table.runs_in(state.year)
        require(allowed, "not_for_them", message, field)
        require(cost_for(state, table, roller), "no_cost", f"{table.name} costs nothing. Just roll it.", "table")
        for refusal in shortfalls(state, table, roller):
            raise refusal

    def decide(self, scene: Scene) -> None:
        table, roller = self._asked(scene.state)
        pay_cost(scene, table, roller)
        subject, player = roller.subject(table.rolls_for), self.acting(scene.actor).member
        assert subject and player
        payment = SecretTablePaid(scene.state[SecretTablePaid].next_id, table.key, subject, player)
        scene.record(SecretTablePaidFor(payment, table.name, roller.mention(table.rolls_for)))
