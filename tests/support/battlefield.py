"""Three lords in a row of lands, for war and tourneys, and what must hold of both in any campaign."""

from collections import Counter
from dataclasses import replace

from domain.campaign.game import Rulebook
from domain.core.state import ONLY
from domain.core.years import month_of
from domain.dynasty.people import Character
from domain.realm.territories import Territory
from domain.tourneys.tourneys import PrizeMoved, Tourney
from domain.war.armies import Army, Levy
from domain.war.battles import Battle, waiting
from domain.war.loyalty import opposes, speakers
from domain.war.sieges import Siege
from domain.war.wars import War, hostile
from tests.support.game import Game, player
from tests.support.tellings import told_by

ANN, BO, CY = player(1), player(2), player(3)
WEST, MIDDLE, EAST, FAR = 1, 2, 3, 4
MARTIAL = {"geography": True, "war": True, "tourneys": True}
WHY = {"reason": "So it was played"}
MONTHS = tuple(f"Moon {number}" for number in range(1, 13))
ATTACKERS_WIN = {"ambush": 20, "retreat": 1, "/attackers": 17, "/defenders": 10}


class Marches(Game):
    """West, Middle, East and Far are 30, 60 and 100 days apart. Wulf holds two, then Edda, then Finn."""

    def __init__(self, wulf=None, edda=None, **rules):
        super().__init__(preset="as_written", **MARTIAL | rules)
        self.wulf = self.person("Wulf", dynasty="Westing", player=1, role="main", skills=wulf or {"charisma": 6})
        self.edda = self.person("Edda", "F", dynasty="Easting", player=2, role="main", skills=edda or {"charisma": 6})
        self.finn = self.person("Finn", dynasty="Farling", player=3)
        self.son = self.person("Wystan", age=11, father=self.wulf, dynasty="Westing", player=1)
        for name, holder in (("West", self.wulf), ("Middle", self.wulf), ("East", self.edda), ("Far", self.finn)):
            self.act("create_territory", name=name, holder=holder, yearly_yield=2_000)
        for one, days in ((WEST, 30), (MIDDLE, 60), (EAST, 100)):
            self.act("set_route", territory=one, to=one + 1, days=days)
        for lord in (self.wulf, self.edda):
            self.act("grant_money", character=lord, amount=10_000, **WHY)

    def army(self, id):
        return self.state[Army].get(id)

    def battle(self, id=1):
        return self.state[Battle][id]

    def at_war(self):
        self.act("declare_war", ANN, character=self.wulf, on=self.edda)
        return self

    def drawn_up(self, attackers=1_000, defenders=1_000):
        """Wulf's army 1 attacks Edda's army 2 in the East."""
        self.at_war().act("raise_army", ANN, territory=WEST, size=attackers)
        self.act("raise_army", BO, territory=EAST, size=defenders)
        self.act("march_army", ANN, army=1, to=EAST)
        self.advance()
        return self

    def next_month(self, dice=()):
        return self.act("next_month", dice=dice, from_year=self.state.year, from_month=month_of(self.state))

    def with_rules(self, **changes):
        """For tests of the rules alone: the log does not record this."""
        self.state[Rulebook].put(Rulebook(ONLY, replace(self.state.rules, **changes)))
        self.state.journal.clear()
        return self

    def with_table(self, name, **changes):
        tables = self.state.rules.war_tables
        return self.with_rules(war_tables=replace(tables, **{name: replace(getattr(tables, name), **changes)}))

    def told(self, events):
        def worded(word):
            record = None if isinstance(word, str) else self.state.tables.get(word.kind, {}).get(word.id)
            return record.title if record else str(word)

        return ["".join(map(worded, line)) for event in events if (line := told_by(event.fact))]


def take_the_field(game):
    """For a `FairGame` with two lands: a battle, a siege and a tourney, which chance alone seldom carries through."""
    state, random = game.state, game.random
    lands = [land for land in state[Territory] if land.holder]
    grown = [p.id for p in state[Character] if p.alive and not p.captor and p.approved and (p.born or 0) < 1185]
    game.attempt("lay_out_map")
    if len(lands) > 1:
        one, other = random.sample(lands, 2)
        game.attempt("declare_war", character=one.holder, on=other.holder)
        for land in (one, other):
            game.attempt("set_levy", territory=land.id, size=random.randint(300, 900), lost=0, reason="A census")
            if game.attempt("raise_army", territory=land.id, size=random.randint(100, 300)):
                game.attempt("amend_army", army=state.last_ids["army"], place=other.id, reason="By sea")
        for fight in waiting(state):
            game.attempt("fight_battle", battle=fight.id)
    if len(grown) > 2 and game.attempt(
        "announce_tourney", name=f"Games {game.head.position}", host=grown[0], prize=5, contest="sharp steel"
    ):
        held = state.last_ids["tourney"]
        game.attempt("enter_tourney", tourney=held, characters=random.sample(grown, min(5, len(grown))))
        game.attempt("run_tourney", tourney=held, through=random.choice(("the_final", "one_round")))


def war_is_sound(state, payments=None):
    """`payments` are all those that stand."""
    away, riders = Counter(), Counter()
    for host in state[Army]:
        assert host.troops and min(host.troops.values()) > 0, host
        assert state[Character][host.lord].alive, host
        away.update(host.troops)
        riders.update(host.named)
        assert not any(opposes(state, id, host.lord) for id in host.named), host
    assert away == Counter({levy.id: levy.away for levy in state[Levy]}), "warriors were made or lost unaccounted"
    assert all(levy.lost >= 0 for levy in state[Levy])
    for id, armies in riders.items():
        assert armies == 1 and state[Character][id].alive and not state[Character][id].captor, id
    for strife in state[War].where("raging", True):
        lords = [*strife.sides[0], *strife.sides[1]]
        assert all(strife.sides) and len(set(lords)) == len(lords) and all(state[Character][id].alive for id in lords)
        assert not speakers(state, *strife.sides[0]) & speakers(state, *strife.sides[1]), strife
    for fight in waiting(state):
        for force in fight.forces:
            hosts = [state[Army][id] for id in force.armies]
            assert {host.place for host in hosts} == {fight.place} and sum(h.size for h in hosts) == force.size, fight
    if state.rules.war:
        for one, other in ((a, b) for a in state[Army] for b in state[Army].where("place", a.place)):
            assert not hostile(state, one.lord, other.lord) or state[Battle].where("waits_at", one.place), (one, other)
        for siege in state[Siege]:
            assert siege.breaches < siege.walls and state[Army].where("place", siege.id), siege
    if payments is not None:
        staked = sum(paid.amount * (1 if paid.payee is None else -1) for paid in payments if type(paid) is PrizeMoved)
        assert staked == sum(held.prize for held in state[Tourney] if held.live), "a prize was made or lost"
