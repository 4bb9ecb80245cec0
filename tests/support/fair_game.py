"""The rules with real, seeded dice and no database, played at random. Its log audits."""

from contextlib import suppress
from hashlib import sha256
from random import Random

from domain.core.actions import ACTIONS, offered_actions
from domain.core.actors import HOST, Actor
from domain.core.draws import draws_of
from domain.core.orders import Order
from domain.core.refusals import Refused
from games import rules_of
from ledger import procedure
from ledger.audit import verify
from ledger.fair_dice import commitment_to
from ledger.head import Head, in_steps
from ledger.lines import public_line, read_entry
from tests.support.courtship import dealings
from tests.support.expedition import SKILLS
from tests.support.game import Game
from tests.support.improviser import Improviser, kinds_needed
from tests.support.village import contents

MEMBERS = [1, 2, 3, 4, 5]
ACTORS = [Actor("moderator" if member < 3 else "player", member, (1, 2)) for member in MEMBERS]
ENDINGS = ("end_", "retire_", "withdraw_", "reject_", "stop_", "remove_", "decline_")


def household(house, player, year=1200):
    ages = {"head": 58, "wife": 36, "son": 19, "daughter": 17, "child": 9}
    parents = {"father": f"head{house}", "mother": f"wife{house}"}
    return [
        {"ref": f"{who}{house}", "name": who, "sex": "F" if who in ("wife", "daughter") else "M", "born": year - age}
        | {"dynasty": f"Line {house}", "player": player, "role": "main" if who == "head" else "auxiliary"}
        | (parents if age < 20 else {"spouses": [f"head{house}"]} if who == "wife" else {})
        for who, age in ages.items()
    ]


class FairGame(Game):
    def __init__(self, seed, game="steppe", **rules):
        self.head, self.lines, self.seed, self.random = Head(), [], seed, Random(seed)
        opening = {"name": "Test", "year": 1200, "game": rules_of(game), "rules": rules}
        self.act("open", HOST, **opening, epoch="", commitment=commitment_to(self._secret(1)))

    def _secret(self, draw):
        return sha256(f"{self.seed}/{draw}".encode()).digest()

    def act(self, action, by=HOST, /, **input):
        return self.take(ACTIONS[action].parse(input), by)

    def advance(self):
        return self.act("advance", from_year=self.state.year, carry_over=True)

    def take(self, action, by):
        order = Order(action.NAME, action.input(), by)
        procedure.admit(self.state, action, order)
        at = f"2026-01-01T12:{self.head.position // 60_000:02}:{self.head.position % 60_000 / 1000:06.3f}Z"
        for prelude in procedure.preludes(self.state, action):
            self._keep(procedure.begin(self.head, *prelude, at))
        events = self._keep(procedure.begin(self.head, action, order, at))
        while procedure.pending_in(self.state):
            draw = draws_of(self.state).next
            following = commitment_to(self._secret(draw + 1))
            events += self._keep(procedure.conclude(self.head, self._secret(draw), following, ""))
            if postlude := procedure.postlude(self.state):
                events += self._keep(procedure.begin(self.head, *postlude, at))
        return events

    def attempt(self, action, by=HOST, /, **input):
        with suppress(Refused):
            return self.act(action, by, **input)
        return None

    def improvise(self, times, wanted=lambda kind: True):
        """Take so many random actions that the rules allow, following up on what has just changed."""
        random, state = self.random, self.state
        offered = [kind for kind in offered_actions() if kind.offered(state.rules) and wanted(kind)]
        for _ in range(times):
            changed = {kind for kind, _ in state.history[-1].before} - {"character"}
            kinds = [kind for kind in offered if all(state.tables[needed] for needed in kinds_needed(kind))]
            weights = [
                (12 if kinds_needed(k) & changed else 1) / (8 if k.NAME.startswith(ENDINGS) else 1) for k in kinds
            ]
            kind = random.choices(kinds, weights)[0]
            for _ in range(12):
                with suppress(Refused):
                    action = kind.parse(Improviser(random, state, MEMBERS).input_for(kind))
                    if "beacon" not in str(action.model_dump(exclude_none=True)):
                        self.take(action, random.choice(ACTORS))
                        break

    def settle_the_steppe(self):
        self.act(
            "import_roster",
            people=[p for house, player in enumerate((3, 4, 5, None, None)) for p in household(house, player)],
        )
        self.act("declare_state", name="The Khanate")
        for head in (1, 6, 11, 16):
            self.act("create_territory", name=f"Land {head}", holder=head, yearly_yield=100)
            self.act("grant_money", character=head, amount=500, reason="Opening balance")
            self.act("grant_item", character=head, name=f"Sabre {head}", use="weapon", bonus=1, reason="An heirloom")
        self.act("credit", amount=30, every_house=True, yearly=True, reason="Stipend")

    def quarrel(self):
        """A plot and a duel, which chance alone seldom carries through."""
        living = [
            person.id
            for person in self.state.tables["character"]
            if person.alive and person.born and person.born < 1185
        ]
        one, other, third = self.random.sample(living, 3) if len(living) > 2 else (1, 2, 3)
        plot = {"location": "outdoors", "reason": "A feud", "hireling": self.random.random() < 0.4, "guards": 8}
        if filed := self.attempt("file_plot", assassin=one, target=other, **plot):
            self.attempt("approve_plot", plot=filed[0].position, reason="As posted")
        if self.attempt("challenge", challenger=one, opponent=third):
            duel = self.state.last_ids["duel"]
            self.attempt("accept_duel", duel=duel)
            for _ in range(self.random.randint(1, 6)):
                self.attempt("fight_round", duel=duel)

    def make_ties(self):
        self.go_about(dealings)

    def go_about(self, errands):
        for action, input, member in errands(self.state, self.random):
            self.attempt(action, ACTORS[member - 1] if member else HOST, **input)

    def set_out(self):
        for name, player in (("Itzel", 3), ("Yaretzi", 4)):
            self.act("roll_hero", name=name, player=player)
            self.act("choose_hero_skills", hero=(hero := self.state.last_ids["hero"]), **SKILLS)
            self.act("set_out", hero=hero)

    def skirmish(self):
        """Some rounds of a fight, with whatever order is awaited."""
        tables = self.state.tables
        heroes = [hero.id for hero in tables["hero"] if hero.stage == "questing"]
        if self.attempt("begin_encounter", name=f"Ford {self.head.position}", heroes=heroes[:1]):
            self.attempt(
                "add_foes", encounter=self.state.last_ids["encounter"], name="Raiders", type="footman", count=9
            )
        for _ in range(3):
            for fight in tables["encounter"].where("ended", False):
                self.attempt("begin_round", encounter=fight.id)
            for band in list(tables["band"]) * 2:
                self.attempt("answer_blows", band=band.id, sacrifice=self.random.random() < 0.5)
                self.attempt("roll_morale", band=band.id)
                self.attempt("order_attack", band=band.id)

    def audit(self):
        stored = Head()
        for step in in_steps(map(read_entry, self.lines)):
            stored.replay(step)
        assert contents(stored.state) == contents(self.state), "the stored events give another state"
        for lines in (self.lines, map(public_line, self.lines)):
            found = verify(lines)
            assert found.ok, found.failure
