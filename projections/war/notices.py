"""Battles that wait, armies left idle by a peace, and news of a member's wars. Calls and peace are told as offers."""

from collections.abc import Iterator

from application.application import Application
from application.notices.notice import AWAITING, CONCERNS, INBOX, MORE_ANSWERS, NOT_NEWS, Notice, grave, see, take
from domain.core.facts import Mention
from domain.dynasty.people import Character
from domain.realm.territories import Grant, Territory, land
from domain.war.armies import Army, army, upkeep_of
from domain.war.battles import SIDES, Battle, battle
from domain.war.calling import Call, VassalCalled
from domain.war.clash import odds_of
from domain.war.sieges import Siege
from domain.war.wars import War, war
from projections.dynasty.offers import waiting_offers
from projections.reading.lookups import played_by, player_for
from projections.reading.reader import Reader
from projections.war.lists import waiting_battles

NOT_NEWS.add(VassalCalled.TYPE)
MORE_ANSWERS[Call.KIND] = lambda call: [see("Send only some", f"/do/answer_call?call={call.id}")]
MORE_ANSWERS[War.KIND] = lambda strife: [see("See the war", f"/wars/{strife.id}")]


def players_of_side(reader: Reader, fight: Battle, side: int) -> tuple[int, ...]:
    hosts = reader.many(Army, fight.forces[side].armies[:1]).values()
    commanders = reader.many(Character, (host.commander for host in hosts)).values()
    players = (*(player_for(reader, host.lord) for host in hosts), *(person.player for person in commanders))
    return tuple(dict.fromkeys(filter(None, players)))


def _odds(reader: Reader, fight: Battle) -> str:
    odds = odds_of(reader.rules.war_tables.battles, fight)
    one, other = (
        f"{reader.one(Character, force.leader).name} ({force.size:,} warriors, {float(odds.of(side)):.2%} to win)"
        for side, force in enumerate(fight.forces)
    )
    when = "A moderator is holding it." if fight.held else "It will be fought when time moves on, if not before."
    return f"The {fight.name} waits: {one} attacks {other}. {when}"


@AWAITING.at(271)
def battles(application: Application, reader: Reader) -> Iterator[Notice]:
    for fight in waiting_battles(reader):
        for side in (side for side in (0, 1) if side != fight.ready and not fight.held):
            agree = grave(take("Give battle", "fight_battle", battle=fight.id, side=SIDES[side]))
            if players := players_of_side(reader, fight, side):
                answers = (agree, see("See the field", f"/battles/{fight.id}"))
                yield Notice(_odds(reader, fight), answers, players, battle(fight.id))


@INBOX.at(271)
def battles_to_fight(application: Application, reader: Reader) -> Iterator[Notice]:
    for fight in waiting_battles(reader):
        answers = (
            take("Fight it", "fight_battle", battle=fight.id),
            take("Let it go ahead" if fight.held else "Hold it", "hold_battle", battle=fight.id, held=not fight.held),
            see("See the field", f"/battles/{fight.id}"),
        )
        yield Notice(_odds(reader, fight), answers, about=battle(fight.id))


@INBOX.at(272)
def calls_to_captives(application: Application, reader: Reader) -> Iterator[Notice]:
    """A captive's player can refuse a call, but only a regent or a moderator can raise their levies."""
    for call, view in waiting_offers(reader):
        if isinstance(call, Call) and view.waits_for and not player_for(reader, call.vassal):
            answers = (take(call.VERB, "answer_call", call=call.id), *MORE_ANSWERS[Call.KIND](call))
            text = f"{view.text} The vassal is a captive with no regent, so only a moderator can raise the levies."
            yield Notice(text, answers, about=war(call.war), key=f"captive's call {call.id}")


@AWAITING.at(273)
def armies_at_peace(application: Application, reader: Reader) -> Iterator[Notice]:
    """For the year of the peace and the next. A lord who keeps an army longer than that means to."""
    wars = reader.all(War)
    fighting = {lord for strife in wars if strife.raging for side in strife.sides for lord in side}
    lately = (strife for strife in wars if strife.ended is not None and strife.ended >= reader.year - 1)
    at_peace = {lord: strife for strife in lately for side in strife.sides for lord in side if lord not in fighting}
    for host in reader.all(Army) if at_peace else ():
        if strife := at_peace.get(host.lord):
            upkeep = reader.rules.words.money(upkeep_of(host.size, reader.rules.war_tables.levies))
            text = f"{strife.name} is over, and {host.name} still costs {upkeep} a year in upkeep."
            answers = (grave(take("Send it home", "dismiss_army", army=host.id)), see("See it", f"/armies/{host.id}"))
            yield Notice(text, answers, (player_for(reader, host.lord),), army(host.id), f"army {host.id} at peace")


@CONCERNS.at(271)
def own_wars(reader: Reader) -> Iterator[Mention]:
    """So a lord hears of their wars, of what their armies do under anyone's command, and of who comes to their land."""
    if not (own := {person.id for person in played_by(reader, reader.viewer.member)}):
        return
    yield from (war(strife.id) for strife in reader.all(War) if own & {*strife.sides[0], *strife.sides[1]})
    hosts = {host.id: host for host in reader.all(Army) if own & {host.lord, *host.named}}
    yield from map(army, hosts)
    for fight in reader.all(Battle):
        if any(own.intersection(force.lords) or hosts.keys() & force.armies for force in fight.forces):
            yield battle(fight.id)
    yield from (land(territory.id) for territory in reader.owned(Territory, *own))
    yield from (land(grant.territory) for grant in reader.all(Grant) if grant.liege in own)
    yield from map(land, reader.many(Siege, (host.place for host in hosts.values())))
