"""A seeded state machine plays every registered action on a real ledger, and checks what must always hold."""

import os
import tempfile
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from graphlib import TopologicalSorter
from itertools import count
from pathlib import Path
from random import Random

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from application.audits import log_of
from cli.settings import Settings
from cli.wiring import build_application
from domain.campaign.turn import Advance
from domain.core.actions import ACTIONS, offered_actions
from domain.core.actors import HOST
from domain.core.dice import Rolled
from domain.core.records import RECORDS
from domain.core.refusals import Invalid, Refused
from domain.core.rewinding import Replayed
from domain.core.undoing import Struck, StruckRoll
from domain.disputes.filing import Dispute, Settlement
from domain.disputes.revisable import Revision
from domain.dynasty.people import Character, Dynasty
from domain.economy.stocks import Delivery
from domain.lifecycle.ageing import Aged
from domain.lifecycle.plans import FamilyPlan, ProposedPlan
from domain.realm.abeyance import Abeyance
from domain.realm.territories import Territory
from domain.realm.treasury import Payment, Treasury
from domain.titles.titles import Title
from domain.violet_flower.encounter.field import Band
from domain.year_undo.taking_back import TakeBackYear
from ledger.audit import audit_action, verify
from ledger.head import Head, in_steps
from ledger.lines import read_entry
from ledger.snapshot_codec import decode_snapshot, encode_snapshot
from tests.support.battlefield import MARTIAL, war_is_sound
from tests.support.courtship import dealings
from tests.support.economy import ECONOMY_ACTIONS, economy_business, economy_is_sound
from tests.support.expedition import SKILLS
from tests.support.fair_game import ENDINGS, household
from tests.support.improviser import Improviser, kinds_needed
from tests.support.own_game import OWN_ACTIONS, OWN_GAME, own_business
from tests.support.village import CAMPAIGN, contents, enrol

# CAMPAIGNS=200 pytest tests/invariants/test_any_play.py searches at length.
CAMPAIGNS = int(os.environ.get("CAMPAIGNS", "4"))
STEPS, ACTIONS_IN_A_STEP, TRIES = 30, 25, 20
SEEDS = st.integers(0, 2**32)
ROLES = ("moderator", "moderator", "player", "player", "player")

# The fields in which a player may name the dead, because they are spoken of and do nothing.
OF_THE_DEAD = {
    "add_history": {"character"},
    "add_to_field": {"character"},
    "create_character": {"father", "mother"},
    "name_true_father": {"child", "father"},
    "reinstate": {"character"},
    "rename": {"character"},
    "set_picture": {"character"},
    "write_biography": {"character"},
    "set_field": {"character"},
}


def for_the_host(tables):
    """Without the records that are for their author alone."""
    return {
        kind: {id: row for id, row in rows.items() if not row.SECRET or row.audience.admits(HOST)}
        for kind, rows in tables.items()
    }


class Campaign(RuleBasedStateMachine):
    accepted = Counter()

    @initialize(seed=SEEDS)
    def open(self, seed):
        self.folder, self.seed, ticks = tempfile.TemporaryDirectory(), seed, count()
        home, dawn = Path(self.folder.name), datetime(2026, 1, 1, tzinfo=UTC)
        (home / "dice.key").write_text("00" * 32)
        settings = Settings(home=home, draw_marks=home / "draws")
        self.application = build_application(settings, lambda: dawn + timedelta(minutes=next(ticks)))
        self.ledger, self.shadow, self.payments, self.played = (
            self.application.ledger,
            Head(),
            defaultdict(list),
            Counter(),
        )
        self.ledger.open(
            CAMPAIGN, {"name": "Any", "year": 1200, "rules": {"violet_flower": True, **MARTIAL}}, f"{seed:032x}"
        )
        self.eves = {}
        self.members = [enrol(self.application, f"Member {n}", role)[0] for n, role in enumerate(ROLES)]
        self.actors = [self.application.accounts.actor(CAMPAIGN, member) for member in self.members]
        self.follow_the_log()
        people = [person for house, player in enumerate((2, 3, 4, 5, None)) for person in household(house, player)]
        self.order("import_roster", people=people)
        self.start_a_fight()
        self.start_a_war()
        if seed % 2 == 0:
            self.order("change_game", parts=OWN_GAME)

    def start_a_war(self):
        for name, holder in (("West", 1), ("East", 6)):
            self.order("create_territory", name=name, holder=holder)
        self.order("lay_out_map")
        self.order("declare_war", character=1, on=6)
        for territory in (1, 2):
            self.order("raise_army", territory=territory)
        self.order("amend_army", army=1, place=2, reason="By sea")
        for house in (3, 4):
            self.order("swear_fealty", dynasty=house, liege=1)
        self.order("create_territory", name="North", holder=11)
        self.order("set_route", territory=3, to=2)
        self.order("call_vassals", war=1, liege=1, rally=2)
        self.order("answer_call", call=1, share=1 + self.seed % 100)
        self.order("announce_tourney", name="The games", host=1)
        self.order("enter_tourney", tourney=1, characters=[1, 3, 6, 8, 11])

    def start_a_fight(self):
        """Chance alone never leaves a hero dying on their band's turn, nor lands a blow on a shield."""
        hero, fight, company, foes = 1, 1, 1, 2
        self.order("roll_hero", name="Itzel", player=self.members[-1])
        self.order("choose_hero_skills", hero=hero, **SKILLS)
        self.order("set_out", hero=hero)
        self.order("begin_encounter", name="The ford", heroes=[hero])
        self.order("add_foes", encounter=fight, name="Raiders", type="footman", count=4)
        self.order("mark_fighters", band=foes, prone=True)  # so that every attack hits
        self.order("begin_round", encounter=fight)
        if self.state[Band][company].turn == "last":
            self.order("order_hold", band=foes)
        self.order("adjust_hit_points", fighter=hero, change=-1_000, reason="A fall.")
        self.order("give_aid", band=company, hero=hero)
        self.order("order_attack", band=company)
        self.order("answer_blows", band=foes, sacrifice=self.seed % 2 == 0)

    @rule(seed=SEEDS)
    def play(self, seed):
        random = Random(f"{self.seed}/{seed}/{self.shadow.position}")
        for _ in range(ACTIONS_IN_A_STEP):
            actions = [a for a in offered_actions() if all(self.state.tables[kind] for kind in kinds_needed(a))]
            self.improvise(random.choices(actions, list(map(self.appeal, actions)))[0], random)
        errands = (errand for errand in (dealings, economy_business, own_business) if random.random() < 0.2)
        for name, input, member in (each for errand in errands for each in errand(self.state, random)):
            with suppress(Invalid):
                action, actor = ACTIONS[name].parse(input), self.actors[(member or 1) - 1]
                if self.may(action, actor):
                    self.take(action, actor)
        if random.random() < 0.3:
            self.order("advance", from_year=self.state.year, carry_over=True)
        if not self.state.rules.violet_flower:
            self.order("set_rules", rules={"violet_flower": True})
        self.application.projector.catch_up(CAMPAIGN)

    @property
    def state(self):
        """Made from the stored events alone."""
        return self.shadow.state

    def appeal(self, action):
        """Following up on what has just changed, and seldom calling a thing off, gets long chains to their ends."""
        follows_up = bool(kinds_needed(action) & self.changed - {Character.KIND})
        calls_off = action.NAME.startswith(ENDINGS)
        return (12 if follows_up else 1) / (8 if calls_off else 1) / (1 + self.played[action.NAME])

    def improvise(self, kind, random):
        for _ in range(TRIES):
            with suppress(Invalid):
                action = kind.parse(Improviser(random, self.state, self.members).input_for(kind))
                if actor := next(filter(partial(self.may, action), random.sample(self.actors, 3)), None):
                    break
        else:
            return
        self.take(action, actor)

    def may(self, action, actor):
        with suppress(Refused):
            action.admit(self.state, actor)
            return True
        assert not self.state.journal, f"{action.NAME} changed the state as it refused"
        return False

    def order(self, name, /, **input):
        self.take(ACTIONS[name].parse(input), HOST)

    def take(self, action, actor):
        dead = {person.id for person in self.state[Character].where("alive", False)}
        if action.PERMISSION == "player":
            spoken_of = {getattr(action, field) for field in OF_THE_DEAD.get(action.NAME, ())}
            if action.NAME in ("revoke_grant", "change_terms") and action.vassal in self.state[Abeyance]:
                spoken_of.add(action.vassal)  # the liege acts, on an estate that waits
            if action.NAME == "ask_moderators":
                spoken_of.update(action.characters)  # a request can be about the dead
            acting = {named.id for named in action.named if named.kind == Character.KIND} - spoken_of
            assert not acting & dead, f"the dead took part in {action!r}"
        if isinstance(action, Advance):
            self.eves[self.state.year] = self.passing()
        waiting = self.ledger.act(CAMPAIGN, action, actor).pending and not self.ledger.conclude(CAMPAIGN)
        facts = self.follow_the_log()
        if isinstance(action, TakeBackYear):
            assert self.passing() == self.eves[self.state.year], "taking back left something of the year"
        # A ruling may make a fatal roll again, and a band still rolls in the name of its fallen hero.
        if not isinstance(action, Settlement | Revision) and all(named.kind != "band" for named in action.named):
            assert not dead & {fact.character for fact in facts if isinstance(fact, Aged | Rolled)}, action
        for tally in (self.played, self.accepted):
            tally[action.NAME] += 1
        if waiting:  # for the beacon, which no test can reach
            self.order("cancel_request", reason="No beacon.")
            self.order("set_rules", rules={"beacon": False})

    def passing(self):
        """All that a ruling can undo. A blind roll stands whatever is taken back."""
        undone = (kind for kind in self.state.tables if not RECORDS[kind].LASTING and kind != "blind_roll")
        return {kind: dict(self.state.tables[kind].rows) for kind in undone}

    def follow_the_log(self):
        entries = list(map(read_entry, self.ledger.store.lines(CAMPAIGN, self.shadow.position)))
        for step in in_steps(entries):
            self.changed = {change.kind for change in self.shadow.replay(step).changes}
        action = None
        for event in (entry.event for entry in entries):
            if isinstance(event.fact, Replayed):
                action = event.fact.action
                self.payments[action] = []
            elif isinstance(event.fact, Payment | Delivery):
                self.payments[action or event.action].append(event.fact)
        return [entry.event.fact for entry in entries]

    @invariant()
    def the_dead_hold_no_seat_spouse_title_land_or_money(self):
        state = self.state
        holders = {id for house in state[Dynasty] for id in (house.head, house.regent)}
        holders |= {id for person in state[Character] for id in person.spouses}
        # An estate that waits for a vacant seat to be filled stays in its last holder's name.
        holders |= {land.holder for land in state[Territory] if land.holder not in state[Abeyance]}
        holders |= {purse.id for purse in state[Treasury] if purse.balance}
        holders |= {title.holder for title in state[Title]} | {person.betrothed for person in state[Character]}
        ghosts = [person for person in state[Character] if not person.alive and person.id in holders]
        assert not ghosts, ghosts

    @invariant()
    def a_struck_roll_keeps_nobody_dead_and_no_dispute_open(self):
        state = self.state
        struck = {roll.id for past in state.history if past.id in state[Struck] for roll in past.rolls}
        struck |= {roll.id for roll in state[StruckRoll]}
        assert not struck & {person.death_roll for person in state[Character]}
        assert not struck & {dispute.roll for dispute in state[Dispute] if dispute.remedy is None}

    @invariant()
    def a_houses_title_is_its_heads_and_a_betrothal_binds_both(self):
        state = self.state
        for title in state[Title]:
            house = state[Dynasty].get(title.dynasty)
            assert not (house and house.seat == "held") or title.holder == house.head, title
        for person in state[Character]:
            assert not person.betrothed or state[Character][person.betrothed].betrothed == person.id, person

    @invariant()
    def only_the_married_have_a_plan_for_children(self):
        for plan in (*self.state[FamilyPlan], *self.state[ProposedPlan]):
            assert plan.husband in self.state[Character][plan.id].spouses, plan

    @invariant()
    def nobody_is_their_own_ancestor(self):
        TopologicalSorter({person.id: person.parents for person in self.state[Character]}).prepare()

    def standing(self, kind):
        made = (made for action, made in self.payments.items() if action not in self.state[Struck])
        return [paid for each in made for paid in each if isinstance(paid, kind)]

    @invariant()
    def goods_are_conserved_and_assets_are_with_their_land(self):
        economy_is_sound(self.state, self.standing(Delivery))

    @invariant()
    def troops_and_prizes_are_conserved(self):
        war_is_sound(self.state, self.standing(Payment))

    @invariant()
    def every_purse_is_the_sum_of_its_payments_and_none_is_overdrawn(self):
        purses = Counter()
        for paid in self.standing(Payment):
            assert paid.amount >= 0 and paid.reason
            purses[paid.payer] -= paid.amount
            purses[paid.payee] += paid.amount
        del purses[None]
        assert Counter({purse.id: purse.balance for purse in self.state[Treasury]}) == purses
        assert min(purses.values(), default=0) >= 0

    @invariant()
    def replay_and_a_snapshot_equal_the_live_state(self):
        with self.ledger.state(CAMPAIGN) as live:
            assert contents(live) == contents(self.state)
        assert contents(decode_snapshot(encode_snapshot(self.shadow), 0).state) == contents(self.state)

    def the_campaign_audits(self):
        for public in (False, True):
            audit = verify(log_of(self.application, CAMPAIGN, public))
            assert audit.ok, audit.failure
        for past in self.state.history[-3:]:
            audit, _ = audit_action(self.ledger.stream(CAMPAIGN), past.id)
            assert audit.ok, audit.failure

    def the_read_models_hold_the_state_and_equal_a_rebuild(self):
        def shown(year):
            with self.application.read(CAMPAIGN, year=year) as reader:
                records = {name: {record.id: record for record in reader.all(kind)} for name, kind in RECORDS.items()}
            return records, self.application.listed(CAMPAIGN, "chronicle", {"limit": 10**6})

        self.application.projector.catch_up(CAMPAIGN)
        now, opening = shown(None), shown(1200)
        with self.application.read(CAMPAIGN) as reader:
            assert now[0] == reader.mask(for_the_host(contents(self.state)[0]))
        self.application.projector.rebuild(CAMPAIGN)
        assert (shown(None), shown(1200)) == (now, opening)

    def teardown(self):
        if not hasattr(self, "application"):
            return
        try:
            self.the_campaign_audits()
            self.the_read_models_hold_the_state_and_equal_a_rebuild()
        finally:
            self.application.close()
            self.folder.cleanup()


def test_whatever_is_played_the_invariants_hold():
    # Shrinking seeds makes no failure easier to read.
    run_state_machine_as_test(
        Campaign, settings=settings(max_examples=CAMPAIGNS, stateful_step_count=STEPS, phases=[Phase.generate])
    )
    never = [action.NAME for action in offered_actions() if not Campaign.accepted[action.NAME]]
    print(f"{Campaign.accepted.total():,} actions of {len(Campaign.accepted)} kinds were accepted. Never: {never}")
    assert not (OWN_ACTIONS | ECONOMY_ACTIONS) & set(never)
    assert len(never) <= len(offered_actions()) * 0.15, never
