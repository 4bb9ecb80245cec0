"""Battles that wait, armies left idle by a peace, and news of a member's wars. Calls and peace are told as offers."""

from collections import defaultdict
from collections.abc import Iterator

from domain.core.facts import Mention
from domain.dynasty.people import Character
from domain.realm.territories import Grant, Territory, land
from domain.war.armies import Army, mention_army, upkeep_of, warriors
from domain.war.battles import SIDES, Battle, battle
from domain.war.calling import Call
from domain.war.clash import odds_of
from domain.war.module import WarRules
from domain.war.sieges import Siege
from domain.war.wars import War, mention_war
from projections.dynasty.offers import waiting_offers
from projections.reading.lookups import played_by, player_for
from projections.reading.namesakes import called
from projections.reading.notice import (
    Answer,
    Notice,
    grave,
    see,
    take,
)
from projections.reading.reader import Reader
from projections.war.lists import waiting_battles


def send_only_some(call: Call) -> list[Answer]:
    return [see("Send only some", f"/do/answer_call?call={call.id}")]


def see_the_war(fought: War) -> list[Answer]:
    return [see("See the war", f"/wars/{fought.id}")]


def players_of_side(reader: Reader, fight: Battle, side: int) -> tuple[int, ...]:
    armies = reader.many(Army, fight.forces[side].armies[:1]).values()
    commanders = reader.many(Character, (troops.commander for troops in armies)).values()
    players = (*(player_for(reader, troops.lord) for troops in armies), *(person.player for person in commanders))
    return tuple(dict.fromkeys(filter(None, players)))


def _odds(reader: Reader, fight: Battle) -> str:
    odds = odds_of(WarRules.of(reader).war_tables.battles, fight)
    one, other = (
        f"{called(reader, force.leader)} ({warriors(force.size)}, {float(odds.of(side)):.2%} to win)"
        for side, force in enumerate(fight.forces)
    )
    when = "A moderator is holding it." if fight.held else "It will be fought when time moves on, if not before."
    return f"The {fight.name} waits: {one} attacks {other}. {when}"


def battles(reader: Reader) -> Iterator[Notice]:
    for fight in waiting_battles(reader):
        for side in (side for side in (0, 1) if side != fight.ready and not fight.held):
            agree = grave(take("Give battle", "fight_battle", battle=fight.id, side=SIDES[side]))
            if players := players_of_side(reader, fight, side):
                answers = (agree, see("See the field", f"/battles/{fight.id}"))
                yield Notice(_odds(reader, fight), answers, players, battle(fight.id))


def battles_to_fight(reader: Reader) -> Iterator[Notice]:
    for fight in waiting_battles(reader):
        answers = (
            take("Fight it", "fight_battle", battle=fight.id),
            take("Let it go ahead" if fight.held else "Hold it", "hold_battle", battle=fight.id, held=not fight.held),
            see("See the field", f"/battles/{fight.id}"),
        )
        yield Notice(_odds(reader, fight), answers, about=battle(fight.id))


def calls_to_captives(reader: Reader) -> Iterator[Notice]:
    """A captive's player can refuse a call, but only a regent or a moderator can raise their levies."""
    for call, view in waiting_offers(reader):
        if isinstance(call, Call) and view.waits_for and not player_for(reader, call.vassal):
            answers = (take(call.VERB, "answer_call", call=call.id), *send_only_some(call))
            text = f"{view.text} The vassal is a captive with no regent, so only a moderator can raise the levies."
            yield Notice(text, answers, about=mention_war(call.war), key=f"captive's call {call.id}")


def armies_at_peace(reader: Reader) -> Iterator[Notice]:
    """Reminds a lord of armies that a peace left idle, in that year and the next.

    After that they are presumably kept on purpose.
    """
    wars = reader.all(War)
    fighting = {lord for fought in wars if fought.raging for side in fought.sides for lord in side}
    lately = (fought for fought in wars if fought.ended is not None and fought.ended >= reader.year - 1)
    at_peace = {lord: fought for fought in lately for side in fought.sides for lord in side if lord not in fighting}
    for troops in reader.all(Army) if at_peace else ():
        if fought := at_peace.get(troops.lord):
            upkeep = reader.rules.words.money(upkeep_of(troops.size, WarRules.of(reader).war_tables.levies))
            text = f"{fought.name} is over, and {troops.name} still costs {upkeep} a year in upkeep."
            answers = (
                grave(take("Send it home", "dismiss_army", army=troops.id)),
                see("See it", f"/armies/{troops.id}"),
            )
            yield Notice(
                text, answers, (player_for(reader, troops.lord),), mention_army(troops.id), f"army {troops.id} at peace"
            )


def land_at_stake(reader: Reader) -> Iterator[Notice]:
    """Warns a neutral vassal who could lose land because their liege is at war."""
    wars = [fought for fought in reader.all(War) if fought.raging]
    grants = sorted(reader.all(Grant), key=lambda grant: grant.id) if wars else []
    lords = {id for grant in grants for id in (grant.liege, grant.vassal)}
    lords.update(id for fought in wars for side in fought.sides for id in side)
    players = {id: person.player for id, person in reader.many(Character, lords).items()}
    for fought in wars:
        of_player = {players[id]: side for side in (0, 1) for id in fought.sides[side] if players[id]}
        # By territory, the side of the nearest liege at war. Grants run from the overlord down.
        above, exposed = dict[int, int](), defaultdict[tuple[int, int], list[int]](list)
        for grant in grants:
            side = of_player.get(players[grant.liege], fought.side_of(grant.liege))
            if side is not None:
                above[grant.territory] = side
            if grant.territory in above and players[grant.vassal] and players[grant.vassal] not in of_player:
                exposed[grant.vassal, above[grant.territory]].append(grant.territory)
        for (vassal, side), lands in exposed.items():
            yield _at_stake(reader, fought, side, vassal, lands)


def _at_stake(reader: Reader, fought: War, side: int, vassal: int, lands: list[int]) -> Notice:
    name = called(reader, vassal)
    places = ", ".join(territory.name for territory in reader.many(Territory, lands).values())
    text = (
        f"{fought.name} puts at stake land that {name} holds of a liege: {places}. If it is stormed, the grant ends. "
        f"{name}'s purse is safe while they stay out of the war."
    )
    answers = (
        grave(
            take("Offer to join the liege", "join_war", war=fought.id, character=vassal, beside=fought.leaders[side])
        ),
        see("Declare war on the enemy", f"/do/declare_war?character={vassal}&on={fought.leaders[1 - side]}"),
        see("Give up a grant", f"/do/renounce_grant?vassal={vassal}&territory={lands[0]}"),
    )
    key = f"land of {vassal} at stake in war {fought.id} on side {side}"
    return Notice(text, answers, (player_for(reader, vassal),), mention_war(fought.id), key)


def own_wars(reader: Reader) -> Iterator[Mention]:
    """Makes these news to a lord: their wars, what their armies do under any commander, and their sieges."""
    if not (own := {person.id for person in played_by(reader, reader.viewer.member)}):
        return
    yield from (mention_war(fought.id) for fought in reader.all(War) if own & {*fought.sides[0], *fought.sides[1]})
    armies = {troops.id: troops for troops in reader.all(Army) if own & {troops.lord, *troops.named}}
    yield from map(mention_army, armies)
    for fight in reader.all(Battle):
        if any(own.intersection(force.lords) or armies.keys() & force.armies for force in fight.forces):
            yield battle(fight.id)
    yield from map(land, reader.many(Siege, (troops.place for troops in armies.values())))
