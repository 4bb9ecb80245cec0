"""A hero's life: rolled, sent out, hardened and retired. Each roll is made once, in the open."""

from typing import Annotated

from domain.core.actions import Action, Rolling, Ruling, action
from domain.core.actors import Actor
from domain.core.dice import Modifier
from domain.core.editing import edits
from domain.core.facts import Fact, Telling, fact
from domain.core.fields import FOR_MODERATORS, CharacterId, Line, MemberId, Name
from domain.core.limits import Limit
from domain.core.refusals import Forbidden, require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import require_free
from domain.dynasty.people import Character, who
from domain.dynasty.players import PlayerReleased
from domain.violet_flower.base import record_roll, throw, total
from domain.violet_flower.control import company_of, player_behind, require_at_peace, require_hero, require_stage
from domain.violet_flower.fighters import GIFTED, STARTING_HIT_DICE, Fighter, Hero, HeroId, the_hero
from domain.violet_flower.followers import muster_entourage
from domain.violet_flower.signs import SIGNS, Sign

JADE_PER_PIP = 10
MAX_HIT_DICE = 30
# Each new hero brings twenty followers and jade, which a player could hand to a friend before retiring the hero.
HEROES = Limit(
    30, "heroes, counting the dead and the retired", lambda state, member: len(state[Hero].where("player", member))
)


@fact("hero_rolled")
class HeroRolled(Fact, frozen=True):
    id: int
    name: str
    brawn: int
    agility: int
    body: int
    hit_points: int
    sign: Sign
    jade: int
    roll: int
    player: int | None = None
    character: int | None = None
    rolled_before: int = 0

    def apply(self, state: State) -> None:
        scores = (self.brawn, self.agility, self.body)
        state[Hero].put(Hero(self.id, self.name, *scores, "skills", self.player, self.character, self.rolled_before))
        vigour = (STARTING_HIT_DICE, self.hit_points, self.hit_points)
        state[Fighter].put(Fighter(self.id, self.name, "hero", *vigour, sign=self.sign, hero=self.id, jade=self.jade))
        state[Fighter].edit(self.id, brawny=self.brawn >= GIFTED, agile=self.agility >= GIFTED)

    def tell(self) -> Telling:
        called: Telling = (who(self.character), " was called to the quest as ") if self.character else ("A new hero, ",)
        scores = f"Brawn {self.brawn}, Agility {self.agility}, Body {self.body}, {self.hit_points} hit points"
        return (*called, the_hero(self.id), f", born under the {self.sign.title()}: {scores}, {self.jade} jade.")


@fact("hero_set_out")
class HeroSetOut(Fact, frozen=True):
    hero: int
    jade_lost: int
    roll: int

    def apply(self, state: State) -> None:
        state[Hero].edit(self.hero, stage="questing")
        state[Fighter].edit(self.hero, jade=0)

    def tell(self) -> Telling:
        lost = f", leaving {self.jade_lost} jade unspent" if self.jade_lost else ""
        return (the_hero(self.hero), f" set out with warriors and haulers{lost}.")


@fact("hit_die_gained")
class HitDieGained(Fact, frozen=True):
    hero: int
    hit_points: int
    roll: int

    def apply(self, state: State) -> None:
        was = state[Fighter][self.hero]
        state[Fighter].edit(self.hero, hit_dice=was.hit_dice + 1, max_hit_points=was.max_hit_points + self.hit_points)
        if was.condition == "up":
            state[Fighter].edit(self.hero, hit_points=was.hit_points + self.hit_points)

    def tell(self) -> Telling:
        return (the_hero(self.hero), f" gained a Hit Die, worth {self.hit_points} more in hit points.")


@fact("hero_retired")
class HeroRetired(Fact, frozen=True):
    hero: int
    reason: str
    had_set_out: bool

    def apply(self, state: State) -> None:
        state[Hero].edit(self.hero, stage="retired", fate=f"Retired: {self.reason}")
        for fighter in company_of(state, self.hero):
            state[Fighter].edit(fighter.id, condition="departed")

    def tell(self) -> Telling:
        how = "gave up the quest" if self.had_set_out else "was given up before setting out"
        return (the_hero(self.hero), f" {how}: “{self.reason}”")


@fact("hero_assigned")
class HeroAssigned(Fact, frozen=True):
    hero: int
    player: int | None

    def apply(self, state: State) -> None:
        state[Hero].edit(self.hero, player=self.player)

    def tell(self) -> Telling:
        return (the_hero(self.hero), " passed to a new player." if self.player else " was left without a player.")


def _roll_hit_dice(scene: Scene, id: int | None, name: str, body: int, count: int) -> tuple[int, int]:
    """The hit points, and the roll that gave them."""
    dice = throw(scene, "hit_points", count)
    bonus = (Modifier("Body", count, f"{name}'s Body {body}, one for each Hit Die"),) if body >= GIFTED else ()
    points, row = total(dice, bonus), f"{name}'s hit points: {count}d6"
    return points, record_roll(scene, "hit_points", id, dice, str(points), row, modifiers=bonus, total=points)


@action("roll_hero", "player", label="Roll a hero")
class RollHero(Rolling):
    """Roll a hero's characteristics, hit points, star sign and jade. The dice stand, and everyone sees them.

    Brawn, Agility, Body and hit points are 3d6 each, and jade is 3d6*10. Brawn of 15 or more gives +1 to hit. Agility
    of 15 or more makes your armour class count 1 lower for initiative and load. Body of 15 or more gives +1 hit point
    for each Hit Die. A hero starts with three Hit Dice. Signs change no roll.

    Regnal adds that you have one hero at a time, and that a moderator can award more Hit Dice. If the hero is a member
    of a house, hit points, armour and money never cross between the two games.

    If the hero is a member of a house, whoever plays that character plays the hero, except while they are a captive. A
    ruling that brings the character back to life brings the hero back too.
    """

    LIMITS = (HEROES,)

    name: Name | None = None
    """Leave this out to use the character's."""
    character: CharacterId | None = None
    """A character of yours, if the hero is one. Their death on expedition is a death in the dynasty."""
    player: Annotated[MemberId | None, FOR_MODERATORS] = None
    """For moderators: who will play a hero that stands alone, even beside one they have."""

    def check(self, state: State, actor: Actor) -> None:
        for hero in state[Hero].where("active", True):
            free = actor.moderates or player_behind(state, hero.id) != actor.member
            require(free, "one_hero", f"You already play {hero.name}. Retire them to roll again; everyone will see.")
        require(self.name or self.character, "no_name", "Give a name, or a character.", "name")
        if self.player and not actor.moderates:
            raise Forbidden("role", "Only a moderator may roll a hero for someone else.", "player")
        if self.character:
            person = require_free(state, actor, self.character, "character")
            require(not self.player, "two_players", f"Whoever plays {person.name} plays the hero.", "player")
            taken = any(hero.active for hero in state[Hero].where("character", person.id))
            require(not taken, "one_hero", f"{person.name} is a hero already.", "character")

    def decide(self, scene: Scene) -> None:
        state, actor = scene.state, self.acting(scene.actor)
        person = state[Character].get(self.character)
        name = self.name or (person.name if person else "")
        player = person.player if person else self.player if actor.moderates else actor.member
        before = sum(
            1 for hero in state[Hero] if (player and hero.player == player) or (person and hero.character == person.id)
        )
        first = scene.next_roll
        brawn, agility, body = (_roll_3d6(scene, name, score) for score in ("brawn", "agility", "body"))
        hit_points, _ = _roll_hit_dice(scene, None, name, body, STARTING_HIT_DICE)
        star = throw(scene, "sign", 1)
        sign = SIGNS[total(star) - 1]
        record_roll(scene, "star_sign", None, star, sign, f"{name}'s sign: {total(star)} is the {sign.title()}")
        jade = _roll_3d6(scene, name, "jade", JADE_PER_PIP)
        rolled = (brawn, agility, body, hit_points, sign, jade)
        scene.record(HeroRolled(state[Fighter].next_id, name, *rolled, first, player, self.character, before))


def _roll_3d6(scene: Scene, name: str, what: str, times: int = 1) -> int:
    dice = throw(scene, what, 3)
    score, row = total(dice) * times, f"{name}'s {what}: 3d6{f' × {times}' if times > 1 else ''}"
    record_roll(scene, what, None, dice, str(score), row, total=score)
    return score


@action("set_out", "player")
class SetOut(Rolling):
    """Finish a hero: roll their 14 warriors and 6 haulers and leave home. Unspent jade is lost.

    The followers' signs are rolled on a d5, so none is of the Macaw.

    A villager or hauler has d6 hit points and armour class 5. A warrior has d6+1 and armour class 7, and a footman has
    d6+2 and armour class 10. Regnal adds their gear: a knife for a villager or hauler, a spear for a warrior, and a
    spear and shield for a footman.
    """

    hero: HeroId

    def check(self, state: State, actor: Actor) -> None:
        require_hero(state, actor, self.hero, "hero", "outfitting")

    def decide(self, scene: Scene) -> None:
        roll = muster_entourage(scene, scene.state[Hero][self.hero])
        scene.record(HeroSetOut(self.hero, scene.state[Fighter][self.hero].jade, roll))


@action("award_hit_die", "moderator")
class AwardHitDie(Ruling, Rolling):
    """Give a hero another Hit Die, which also makes their Save one easier."""

    hero: HeroId

    def check(self, state: State, actor: Actor) -> None:
        require_stage(state, self.hero, "hero", "questing")
        room = state[Fighter][self.hero].hit_dice < MAX_HIT_DICE
        require(room, "too_many_dice", f"Hit Dice stop at {MAX_HIT_DICE}.", "hero")

    def decide(self, scene: Scene) -> None:
        hero = scene.state[Hero][self.hero]
        scene.record(HitDieGained(hero.id, *_roll_hit_dice(scene, hero.id, hero.name, hero.body, 1)))


@action("assign_hero", "moderator")
class AssignHero(Action):
    """Give a hero who stands alone to a player, or to nobody."""

    EDITS = edits("hero", Hero, "player")

    hero: HeroId
    player: MemberId | None = None

    def check(self, state: State, actor: Actor) -> None:
        hero = require_stage(state, self.hero, "hero", "skills", "outfitting", "questing")
        message = f"{hero.name} goes with a dynasty's character. Assign the character."
        require(not hero.character, "dynasty", message, "hero")
        message = "Nothing would change. Choose a different player for this hero."
        require(hero.player != self.player, "no_change", message, "player")

    def decide(self, scene: Scene) -> None:
        scene.record(HeroAssigned(self.hero, self.player))


def heroes_follow_released_players(scene: Scene) -> None:
    """A hero who stands alone goes to the successor, or to nobody. A dynasty's hero goes with the character."""
    for position, released in scene.recorded(PlayerReleased).items():
        for hero in scene.state[Hero].where("player", released.player):
            if hero.active and not hero.character:
                scene.record(HeroAssigned(hero.id, released.successor), position)


@action("retire_hero", "player")
class RetireHero(Action):
    """Give up a hero, finished or not. The chronicle keeps their rolls and your reason."""

    hero: HeroId
    reason: Line

    def check(self, state: State, actor: Actor) -> None:
        require_hero(state, actor, self.hero, "hero", "skills", "outfitting", "questing")
        require_at_peace(state[Fighter][self.hero], "hero")

    def decide(self, scene: Scene) -> None:
        scene.record(HeroRetired(self.hero, self.reason, scene.state[Hero][self.hero].stage == "questing"))
