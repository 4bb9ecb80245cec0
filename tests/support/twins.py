"""Campaigns that agree in everything public, and differ in everything sealed."""

import random
import shutil
from contextlib import closing
from datetime import UTC, datetime
from itertools import count

from cli.settings import Settings
from cli.wiring import build_application
from domain.core.draws import draws_of
from domain.intrigue.tables import LOCATION_NAMES
from formats.drafts import Upload
from formats.importing import import_file
from ledger.fair_dice import faces_from, secret_for
from tests.support.browser import cookie_for
from tests.support.economy import WHY, WITH_COSTLY_LAND
from tests.support.game import PLOT_DICE
from tests.support.maps import SHIRES
from tests.support.own_game import OWN_GAME
from tests.support.village import CAMPAIGN, enrol

KEY = bytes(range(32))
# The second moderator plays the house that every secret is aimed at.
MEMBERS = {"Judge": "moderator", "Wronged": "moderator", "Bystander": "player"} | dict.fromkeys("ABC", "player")
JUDGE, WRONGED = 1, 2
VICTIM, SURVIVOR, CHILD, SUSPECTS, MOTHER = 1, 2, 3, (4, 5, 6), 7
# No plot below has a worse chance of escape.
SURE_ESCAPE = 6
# It is in every piece of sealed text.
HUSH = "hush"


def court_in(home):
    """Twins are copies that must roll the same dice, so each has marks of its own."""
    return build_application(
        Settings(home=home, draw_marks=home / "draws"), lambda: datetime(2026, 1, 1, 12, tzinfo=UTC)
    )


def foreseen(epoch, draw, purpose):
    return faces_from(secret_for(KEY, CAMPAIGN, epoch, draw), "")(PLOT_DICE[purpose], 20)


def _epoch():
    """One in which both attempts can go either way, and nobody is caught."""
    return next(
        epoch
        for epoch in (f"{number:032x}" for number in count())
        if all(
            foreseen(epoch, draw, "escape") <= SURE_ESCAPE and 5 < foreseen(epoch, draw, "assassination") < 15
            for draw in (1, 2)
        )
    )


def _open_for_trade(application):
    """So that the economy's pages have something to show, and its actions something to act on."""
    asked_for = [table for table in OWN_GAME["named_tables"] if table["name"] in ("Wager", "Wounds", "Forage", "Sell")]
    parts = WITH_COSTLY_LAND | {"named_tables": asked_for, "contests": OWN_GAME["contests"]}
    application.act(CAMPAIGN, "change_game", {"parts": parts})
    for land, holder in enumerate((VICTIM, SUSPECTS[0]), 1):
        application.act(CAMPAIGN, "grant_money", {"character": holder, "amount": 900, **WHY})
        application.act(CAMPAIGN, "set_asset", {"asset": "Granary", "territory": land, **WHY})
    # A vassal gives land back, so that it waits for the victim's house to take it on.
    grant = {"territory": 1, "vassal": SUSPECTS[0]}
    application.act(CAMPAIGN, "declare_state", {"name": "The horde"})
    application.act(CAMPAIGN, "grant_land", grant)
    application.act(CAMPAIGN, "renounce_grant", grant, application.accounts.actor(CAMPAIGN, SUSPECTS[0]))
    application.act(CAMPAIGN, "grant_goods", {"good": "Timber", "dynasty": "Kiyat", "amount": 50, **WHY})
    application.act(CAMPAIGN, "offer_trade", {"dynasty": "Kiyat", "to": 2, "gives": {"Timber": 1}, "monthly": True})


def _found_titles(application):
    """The murder passes the first title on, and the child's true father may have held the second or hold the third."""
    by_law = {"rank": "king", "passes": "law", "law": "male_preference"}
    for name, holder in (("Great Khan", VICTIM), ("Gur Khan", SUSPECTS[0]), ("Ong Khan", SUSPECTS[2])):
        application.act(CAMPAIGN, "create_title", {"name": name, "holder": holder} | by_law)
    application.act(CAMPAIGN, "confer_title", {"title": "Gur Khan", "holder": SUSPECTS[1], **WHY})


def found_common_past(home):
    """Returns each member's headers, which work in every copy of this home."""
    home.mkdir()
    (home / "dice.key").write_text(KEY.hex())
    with closing(court_in(home)) as application:
        application.ledger.open(CAMPAIGN, {"name": "Twins", "year": 1200}, epoch=_epoch())
        headers = {}
        for name, role in MEMBERS.items():
            id, bearer = enrol(application, name, role)
            headers[name] = bearer | cookie_for(application, CAMPAIGN, id)
        house = {"sex": "M", "dynasty": "Kiyat", "player": WRONGED}
        people = [
            house | {"ref": "victim", "name": "Yesugei", "born": 1165},
            house | {"ref": "survivor", "name": "Temujin", "born": 1182, "father": "victim"},
            house | {"ref": "child", "name": "Jochi", "born": 1199, "father": "survivor", "mother": "mother"},
            *(
                {"ref": name, "name": name, "sex": "M", "born": 1170, "dynasty": f"{name}id", "player": id}
                | {"role": "main", "skills": {"assassin": id - 4, "spy": 7 - id, "survival": id - 4}}
                for id, name in zip(SUSPECTS, ("Jamukha", "Toghrul", "Chilger"), strict=True)
            ),
            {"ref": "mother", "name": "Börte", "sex": "F", "born": 1180, "player": SUSPECTS[0]},
        ]
        application.act(CAMPAIGN, "import_roster", {"people": people})
        for id in SUSPECTS:
            dagger = {"name": f"Dagger {id}", "use": "assassination", "bonus": id - 3}
            application.act(CAMPAIGN, "grant_item", {"character": id, "reason": "A prize"} | dagger)
        import_file(application, CAMPAIGN, Upload(SHIRES))
        for land, holder in enumerate((VICTIM, *SUSPECTS), 1):
            application.act(CAMPAIGN, "assign_territory", {"territory": land, "holder": holder, "reason": "Of old"})
        _open_for_trade(application)
        _found_titles(application)
    return headers


class Twin:
    """A copy of the common past, with secrets chosen by a seed. Each suspect's player has the suspect's own id."""

    def __init__(self, past, home, seed):
        self.home, self.whim, self.sealed = shutil.copytree(past, home), random.Random(seed), []
        self.application = court_in(home)
        first, second, third = (SUSPECTS[(seed + turn) % 3] for turn in range(3))
        self._roll(self._file(first, SURVIVOR, third), SURVIVOR, kills=False)
        self._roll(self._file(second, VICTIM, first), VICTIM, kills=True)
        self._act("name_true_father", SUSPECTS[0], child=CHILD, father=third)
        spying = {"test": self.whim.choice(["spying", "murder"]), "chance": self.whim.randint(1, 19), "blind": True}
        self._act("check", first, character=first, opponent=SURVIVOR, purpose=self._text(), **spying)
        self._file(third, CHILD, second)
        self._correct_the_failed_attempt()
        self.application.act(CAMPAIGN, "advance", {"from_year": 1200, "carry_over": True})

    @property
    def telling(self):
        """One secret action of each kind: a filing, its next step, its approval, a father, a check, and so on."""
        return (*self.sealed[:3], *self.sealed[6:9], self.sealed[-1])

    def _text(self):
        return f"{HUSH} {'x' * self.whim.randint(1, 60)}"

    def _modifier(self, value):
        return [{"name": self._text(), "value": value, "reason": self._text()}]

    def _act(self, action, member, **input):
        actor = self.application.accounts.actor(CAMPAIGN, member)
        self.sealed.append(
            self.application.act(CAMPAIGN, action, input, actor, key=f"{HUSH}-{self.whim.random()}").action
        )
        return self.sealed[-1]

    def _file(self, assassin, target, friend):
        """Two sealed steps: the filing, then an accomplice's answer or a review."""
        whim, alone = self.whim, self.whim.random() < 0.5
        id = self._act(
            "file_plot",
            assassin,
            assassin=assassin,
            target=target,
            reason=self._text(),
            place=self._text(),
            post=f"https://forum.example/{HUSH}/{whim.random()}",
            location=whim.choice(list(LOCATION_NAMES)),
            weapon=whim.choice(["melee", "ranged", "poison"]),
            enclosed=whim.random() < 0.5,
            guards=whim.randint(0, 2),
            neutrals=whim.randint(0, 1),
            hireling=whim.random() < 0.3,
            items=[assassin - 3] * whim.randint(0, 1),
            accomplices=[] if alone else [friend],
        )
        if alone:
            self._act("review_plot", JUDGE, plot=id, modifiers=self._modifier(whim.randint(-3, 3)))
        else:
            self._act("answer_plot", friend, plot=id, accomplice=friend, joins=whim.random() < 0.7)
        return id

    def _roll(self, id, target, kills):
        """The last modifier puts the chance anywhere that gives the agreed outcome."""
        with self.application.ledger.state(CAMPAIGN) as state:
            die = foreseen(draws_of(state).epoch, draws_of(state).next, "assassination")
        kill = self.application.listed(CAMPAIGN, "plots", {"id": id})[0].odds.kill
        wanted = self.whim.randint(die, 20) if kills else self.whim.randint(0, die - 1)
        fate = self._modifier(wanted - kill.base - sum(modifier.value for modifier in kill.modifiers))
        discretion = self._modifier(-self.whim.randint(0, 2))
        self._act("approve_plot", JUDGE, plot=id, reason=self._text(), modifiers=fate, escape_modifiers=discretion)

    def _correct_the_failed_attempt(self):
        """It is disputed in public, and a sealed modifier makes it fail by more."""
        wronged = self.application.accounts.actor(CAMPAIGN, WRONGED)
        self.application.act(CAMPAIGN, "dispute_roll", {"roll": 1, "reason": "I doubt it"}, wronged)
        (modifier,) = self._modifier(-self.whim.randint(1, 9))
        self._act("correct_roll", JUDGE, dispute=1, reason="A modifier was missed", modifier=modifier)

    def close(self):
        self.application.close()
