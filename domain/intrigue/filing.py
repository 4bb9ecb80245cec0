"""The plotters' side: filing a plot, agreeing to join one, and calling one off."""

from typing import Annotated

from pydantic import Field

from domain.core.actions import Action, action
from domain.core.actors import Actor, Audience
from domain.core.fields import CharacterId, Line, Name, Text
from domain.core.history import PastAction
from domain.core.limits import Limit, yearly
from domain.core.refusals import require
from domain.core.revising import being_amended
from domain.core.scene import Scene
from domain.core.seals import seals_of
from domain.core.state import State
from domain.dynasty.characters import mains_of
from domain.dynasty.control import (
    players_behind,
    plays,
    require_control,
    require_fighting_age,
    require_free,
    require_living,
)
from domain.dynasty.people import Character
from domain.intrigue.items import ItemId, require_item
from domain.intrigue.module import IntrigueRules
from domain.intrigue.moments import Instant, now, require_within
from domain.intrigue.odds import skills_in_play
from domain.intrigue.plots import (
    AccompliceAnswered,
    Kind,
    OnPlot,
    Plot,
    PlotClosed,
    PlotFiled,
    Setting,
    Weapon,
    open_plots,
)
from domain.intrigue.tables import Location

Headcount = Annotated[int, Field(ge=0, le=1000)]


def require_first_try(state: State, actor: Actor, attacker: int, target: int, year: int, field: str) -> None:
    """Refuses a second plot against one target in a year.

    Only plots that the actor knows of count, or a refusal would reveal others.
    """
    tried = any(
        plot.year == year and attacker in plot.plotters and plot.status not in ("withdrawn", "rejected")
        for plot in state[Plot].where("target", target)
        if plot.audience.admits(actor)
    )
    name, when = state[Character][attacker].name, state.rules.words.year(year)
    message = f"{name} is already in a plot of {when} against that target. Wait a year."
    require(not tried, "once_a_year", message, field)


def require_battlefield(setting: Setting) -> None:
    message = "An attempt in a battle takes place outdoors. Choose outdoors as its location."
    require(not setting.battle or setting.location == "outdoors", "not_outdoors", message, "battle")


def as_party(audience: Audience, actor: Actor) -> Actor:
    """A moderator with a stake in a plot has only a player's rights in it."""
    return actor if audience.judged_by(actor) else Actor("player", actor.member, actor.bench)


def _plots_led_by(state: State, member: int) -> int:
    """The member's plots that count towards the limit.

    Only those that they know of count, or the limit would reveal the others.
    """
    known = (plot for plot in open_plots(state) if member in plot.audience.members)
    return sum(state[Character][plot.assassin].player == member for plot in known)


OPEN_PLOTS = Limit(20, "plots waiting for a moderator", _plots_led_by, "Withdraw one of them first.")


@action("file_plot", "player", label="File a plot")
class FilePlot(Action):
    """Plot an assassination, under seal. The scene is frozen as it stands now, and a moderator rolls the attempt.

    Plotters must be at least 10. You get one attempt on a target each year, and the plot is void if the target dies
    first. Anonymous attackers are named if they are caught, open ones when the attempt is rolled, and secret open ones
    if it fails. A secret open attempt needs the target to have said this year that they are alone.

    The numbers that follow are those of the steppe game. The chance in 20 to kill is 5 in the target's home, 8 in a
    third person's home, 10 elsewhere indoors, 13 outdoors and 15 in the assassin's home. Add the leader's Assassin
    skill, 1 for each accomplice, and your items. Take off the target's Survival, worn armour and protective items. A
    failed attempt does no harm. On a battlefield, the target's best armour counts as worn. Killing a king there gives
    his army -5 in that battle, and killing a lord gives -2.

    The group then makes one roll to escape, starting from 20/20. Add the leader's Survival. Take off 5 in the target's
    home, 2 for a melee weapon, 1 in an enclosed place, and 1 for each guard, neutral player and accomplice. The
    moderator can take off up to 3 more. A secret open attempt needs no escape if it kills, and has 10/20 if it fails.
    Those who are caught become captives of the target or the target's heir.

    A proxy or a hireling has no skills. One who is caught is questioned with a d20. On 1 to 5, they die and you stay
    unknown. On 6 to 10, they die and you are named. On 11 or more, they live and you are named.

    The page Assassinations shows everyone the target, kind, dice and outcome of each attempt. The modifiers become
    public only if the one behind it is named, and the reason and the place stay sealed. A public die still gives a
    hint: a kill on a 17 needed a chance of at least 17/20.

    Armour, items and whereabouts count as they stand at the filing, or at the time of the original post once a
    moderator confirms it. Skills and house rules count as they stand at the filing.

    A home that both share counts as the target's, and a battlefield counts as outdoors. An item must belong to one of
    the plotters. An auxiliary who is named as the assassin goes as the proxy of your main character. A hireling becomes
    a character only if they are seen or caught.

    An earlier plot about the same people is settled first, unless it waits for an accomplice or its attacker is a
    captive. A plot is void if its plotter or proxy dies or changes player.
    """

    AFFECTS = ("hostile",)
    LIMITS = (OPEN_PLOTS, yearly(100, "plots filed", "file_plot"))
    SLASH_COMMAND = "plot"
    MAY_BE_SECRET = True

    assassin: CharacterId
    """Your character, who leads the attempt or sends a proxy. An auxiliary goes as your main character's proxy."""
    target: CharacterId
    kind: Kind = "anonymous"
    """An open attempt names its attackers. A secret open one needs the target's word that they are alone."""
    reason: Text | None = None
    """Why your character wants this, within the story. An anonymous plot must give one."""
    location: Location
    """A home that both share is the target's. A battlefield is outdoors."""
    place: Line | None = None
    """The place in your own words. It stays sealed."""
    weapon: Weapon = "melee"
    """A melee weapon makes escape harder."""
    enclosed: bool = False
    """An enclosed place makes escape harder."""
    guards: Headcount = 0
    """How many guards are present. Each makes escape harder."""
    neutrals: Headcount = 0
    """Players' characters who are present, other than the attackers, the target and the guards."""
    battle: Name | None = None
    """The battle's name, if this is on a battlefield."""
    items: Annotated[list[ItemId], Field(max_length=20)] = []
    """Items for assassination, which must belong to one of the plotters."""
    accomplices: Annotated[list[CharacterId], Field(max_length=20)] = []
    """Their players are told of the plot, and each must agree."""
    proxy: CharacterId | None = None
    """An auxiliary to send in your place. If they are caught, everyone sees whose auxiliary they are."""
    hireling: bool = False
    """Send a stranger in your place, whom nothing links to you unless they talk."""
    posted_at: Instant | None = None
    """When you first posted or sent this, if earlier. The scene freezes then, once a moderator confirms it."""

    @property
    def party(self) -> list[int]:
        return [self.assassin, *([self.proxy] if self.proxy else []), *self.accomplices]

    @property
    def setting(self) -> Setting:
        return Setting(**self.model_dump(include={"location", "weapon", "enclosed", "guards", "neutrals", "battle"}))

    def master(self, state: State) -> Character | None:
        """If the assassin is an auxiliary, the main character who is taken to have sent them.

        Otherwise no sender could be exposed.
        """
        hand = state[Character][self.assassin]
        if state.engine < 2 or hand.role == "main" or hand.player is None or self.proxy or self.hireling:
            return None
        mains = (main for main in mains_of(state, hand.player) if main.id not in (self.target, *self.accomplices))
        return min(mains, key=lambda main: (main.dynasty != hand.dynasty, main.id), default=None)

    def plotters(self, state: State) -> list[int]:
        return self.party + ([master.id] if (master := self.master(state)) else [])

    def sealed_for(self, state: State, actor: Actor) -> Audience:
        players = [state[Character][id].player for id in self.party]
        stakes = tuple(player for id in (self.target, *self.plotters(state)) for player in players_behind(state, id))
        filer = self.acting(actor)
        judges = Audience.of(involved=stakes).judged_by(filer)
        return Audience.of(*players, None if judges else filer.member, involved=stakes)

    def check(self, state: State, actor: Actor) -> None:
        # These two need no typed field, so a page can ask them. A moderator with a stake is checked again below.
        require_free(state, actor, self.assassin, "assassin")
        require_living(state, self.target, "target")
        own = as_party(self.sealed_for(state, actor), actor) if self.on_behalf_of is None else actor
        require_control(state, own, self.assassin, "assassin")
        require(self.target not in self.party, "own_target", "The target cannot be one of the plotters.", "target")
        require(len(set(self.party)) == len(self.party), "named_twice", "Name each plotter once.", "accomplices")
        message = "An anonymous plot needs a reason. Give one."
        require(self.reason or self.kind != "anonymous", "no_reason", message, "reason")
        require_battlefield(self.setting)
        require_within(state, state.year, self.posted_at)
        self._check_proxy(state, own)
        for id in self.accomplices:
            accomplice = require_living(state, id, "accomplices")
            message = f"{accomplice.name} is a captive. Choose another accomplice."
            require(accomplice.captor is None, "captive", message, "accomplices")
        for field, ids in (("assassin", [self.assassin]), ("proxy", [self.proxy]), ("accomplices", self.accomplices)):
            for id in filter(None, ids):
                require_fighting_age(state, id, field)
        for id in self.items:
            require_item(state, id, set(self.party), "assassination", "items")
        # A moderator who files in a player's name must not learn of that player's plots. Approval checks again.
        for id in self.plotters(state) if self.on_behalf_of is None else ():
            if id not in self._to_ask(state):
                require_first_try(state, own, id, self.target, state.year, "target")

    def _check_proxy(self, state: State, actor: Actor) -> None:
        if self.proxy is None:
            return
        require(not self.hireling, "two_proxies", "Send either a proxy or a hireling.", "hireling")
        proxy = require_living(state, self.proxy, "proxy")
        require(proxy.role == "auxiliary", "main", "A main character joins as an accomplice, not a proxy.", "proxy")
        require(proxy.captor is None, "captive", f"{proxy.name} is a captive. Choose another proxy.", "proxy")
        message = f"{proxy.name} is not yours to send. Choose another proxy."
        require(proxy.player is None or plays(actor, proxy), "not_yours", message, "proxy")

    def _to_ask(self, state: State) -> tuple[int, ...]:
        """The accomplices who must be asked. Those of the assassin's own player agreed when the plot was filed."""
        people = state[Character]
        return tuple(id for id in self.accomplices if people[id].player != people[self.assassin].player)

    def decide(self, scene: Scene) -> None:
        state, audience = scene.state, self.sealed_for(scene.state, scene.actor)
        assassin, target, asked = state[Character][self.assassin], state[Character][self.target], self._to_ask(state)
        master = self.master(state)
        skills, escape_skills = skills_in_play(
            IntrigueRules.of(state), None if master or self.proxy or self.hireling else assassin, target
        )
        plot = Plot(
            scene.action,
            audience,
            name=f"{assassin.name} against {target.name}",
            kind=self.kind,
            year=state.year,
            target=target.id,
            assassin=(master or assassin).id,
            proxy=assassin.id if master else self.proxy,
            hireling=self.hireling,
            accomplices=tuple(id for id in self.accomplices if id not in asked),
            asked=asked,
            items=tuple(dict.fromkeys(self.items)),
            reason=self.reason or "",
            place=self.place or "",
            post=self.post,
            setting=self.setting,
            filed=now(state),
            claimed_at=self.posted_at,
            frozen=now(state),
            skills=skills,
            escape_skills=escape_skills,
            seals=seals_of(scene),
        )
        scene.seal(audience, PlotFiled(plot))


@action("answer_plot", "player")
class AnswerPlot(OnPlot):
    """Agree to be an accomplice, or refuse. You may back out until the attempt is rolled."""

    accomplice: CharacterId
    """Your character who was asked."""
    joins: bool
    """Turn it off to refuse, or to back out."""

    def check(self, state: State, actor: Actor) -> None:
        plot = self.require_open(state)
        actor = as_party(plot.audience, actor)
        name = require_control(state, actor, self.accomplice, "accomplice").name
        named = self.accomplice in plot.asked + plot.accomplices
        require(named, "not_asked", f"{name} is not named in that plot.", "accomplice")
        require_living(state, self.accomplice, "accomplice")
        if self.joins:
            require(self.accomplice in plot.asked, "no_change", f"{name} has already agreed.", "accomplice")
            require_free(state, actor, self.accomplice, "accomplice")
            require_first_try(state, actor, self.accomplice, plot.target, plot.year, "accomplice")

    def decide(self, scene: Scene) -> None:
        plot = scene.state[Plot][self.plot]
        answer = AccompliceAnswered(plot.id, seals_of(scene), self.accomplice, plot.target, self.joins)
        scene.seal(plot.audience, answer)


@action("withdraw_plot", "player")
class WithdrawPlot(OnPlot):
    """Call off a plot of yours before it is rolled."""

    SLASH_COMMAND = "withdraw-plot"

    def check(self, state: State, actor: Actor) -> None:
        plot = self.require_open(state)
        require_control(state, as_party(plot.audience, actor), plot.assassin, "plot")

    def decide(self, scene: Scene) -> None:
        plot = scene.state[Plot][self.plot]
        scene.seal(plot.audience, PlotClosed(plot.id, seals_of(scene), plot.target, "withdrawn"))


def same_plot(state: State, past: PastAction, action: Action) -> None:
    """In a replay, drops the accomplices' consent to a plot that was amended.

    The moderator's is dropped too if the target changed.
    """
    if not isinstance(action, OnPlot) or isinstance(action, WithdrawPlot) or being_amended(state) != action.plot:
        return
    message = "The plot has been amended since, so this must be decided again. Read it again first."
    require(not (isinstance(action, AnswerPlot) and action.joins), "new_terms", message)
    targets = {was.target for was in state.once_made[action.plot] if isinstance(was, Plot)}
    require(targets == {state[Plot][action.plot].target}, "new_terms", message)
