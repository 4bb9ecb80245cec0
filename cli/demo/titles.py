"""A khan is raised, houses swear to him, and families bind themselves with betrothals, wards and hostages."""

from cli.demo.staging import YEARS, Stage
from domain.dynasty.people import Character, Dynasty
from domain.realm.territories import Territory
from domain.ties.betrothals import Betrothal
from domain.titles.fealty import Fealty
from domain.titles.titles import Title

KHAN, NOYAN, KEEPER = "Khan of the Six Banners", "Noyan of the East", "Keeper of the Seal"
KING = "King of the Ten Cities"
RAISED = 6


def _title(stage: Stage, name: str) -> Title | None:
    return next((title for title in stage.all(Title) if title.name == name), None)


def _aged(stage: Stage, least: int, most: int) -> list[Character]:
    """Unpromised members of houses, who head none."""
    year, heads = stage.year, {house.head for house in stage.all(Dynasty)}
    free = (p for p in stage.all(Character) if p.living_in and not (p.betrothed or p.vow or p.captor or p.id in heads))
    return [person for person in free if least <= (person.age_in(year) or 0) <= most]


def raise_a_khan(stage: Stage) -> None:
    heads = stage.heads()
    if stage.elapsed < RAISED or len(heads) < 2:
        return
    if not _title(stage, KHAN):
        khan, noyan = heads[:2]
        lands = [land.id for land in stage.all(Territory) if land.holder == khan.id][:1]
        stage.act("create_title", name=KHAN, rank="king", holder=khan.id, passes="seat", territories=lands, number=3)
        stage.act("create_title", name=NOYAN, rank="duke", holder=noyan.id, law="absolute", under=KHAN)
        stage.act("create_title", name=KEEPER, rank="office", passes="appointment", under=KHAN)
    for title in stage.all(Title):
        if title.holder is None and title.under:
            stage.attempt("appoint_to_title", title=title.id, holder=stage.whim.choice(stage.adults()).id)
        elif title.holder is None and title.name == KHAN:
            stage.act("confer_title", title=title.id, holder=heads[0].id, reason="Raised on the felt by the assembly.")


def crown_a_neighbour(stage: Stage) -> None:
    """A second realm, so that the khanate has a border."""
    lands = [land for land in stage.all(Territory) if land.name in ("Jade River", "Walled Coast") and land.holder]
    if len(lands) == 2 and not _title(stage, KING):
        seat = {"holder": lands[0].holder, "territories": [land.id for land in lands]}
        stage.attempt("create_title", name=KING, rank="king", **seat)


def swear_oaths(stage: Stage) -> None:
    khan, noyan = _title(stage, KHAN), _title(stage, NOYAN)
    if not (khan and noyan) or stage.elapsed % 5 != 1:
        return
    sworn = {oath.id for oath in stage.all(Fealty)}
    for head in stage.heads():
        if head.player and head.dynasty not in sworn and head.id != khan.holder:
            lesser = head.id != noyan.holder and (head.dynasty or 0) % 2
            liege, share = (noyan, 10) if lesser else (khan, 15)
            stage.attempt("swear_fealty", head.player, dynasty=head.dynasty, title=liege.id, share=share)
    if stage.elapsed == 46 and (rebel := [head for head in stage.heads() if head.dynasty in sworn][-1:]):
        stage.attempt("renounce_fealty", rebel[0].player, dynasty=rebel[0].dynasty)


def bind_the_families(stage: Stage) -> None:
    for betrothal in (each for each in stage.all(Betrothal) if each.status == "promised"):
        for person in (stage.get(Character, id) for id in betrothal.couple):
            stage.attempt("hold_wedding", character=person.id)
    children, last = _aged(stage, 6, 15), stage.elapsed == YEARS
    if stage.elapsed % 12 == 8:
        boys, girls = ([child for child in children if child.sex == sex] for sex in "MF")
        for boy, girl in [(boy, girl) for boy in boys for girl in girls if boy.dynasty != girl.dynasty][:1]:
            payer = stage.get(Dynasty, girl.dynasty or 0).head
            terms = {"dowry": 100, "payer": payer, "terms": "With forty mares, and grazing at the ford."}
            stage.attempt("offer_betrothal", suitor=girl.id, to=boy.id, **terms)
    if (stage.elapsed % 16 == 12 or last) and children and (khan := _title(stage, KHAN)) and khan.holder:
        host = stage.get(Character, khan.holder)
        for child in [child for child in children if child.dynasty != host.dynasty][-1:]:
            hostage = {"kind": "hostage", "until": stage.year + 7, "terms": "A pledge for the peace of the marches."}
            stage.attempt(
                "offer_wardship", ward=child.id, guardian=host.id, **hostage if stage.elapsed % 32 == 12 else {}
            )


def step_aside(stage: Stage) -> None:
    # The first house is left whole, because a visitor is most likely to play it.
    younger = [p for p in _aged(stage, 16, 45) if p.dynasty != 1] if stage.elapsed in (34, 42, 50) else []
    for person in [person for person in younger if stage.elapsed != 34 or not person.spouses][-1:]:
        house = stage.get(Dynasty, person.dynasty or 0)
        if stage.elapsed == 34:
            stage.attempt("take_vow", person.player, character=person.id, order="the Lamp")
        elif stage.elapsed == 42:
            stage.attempt("disinherit", character=person.id)
        else:
            stage.attempt("found_cadet_branch", person.player, name=f"{house.name} of the Hills", founder=person.id)
    if stage.elapsed == 64:
        for eldest in sorted(stage.heads(), key=lambda head: head.born or 0)[:1]:
            stage.attempt("abdicate", eldest.player, character=eldest.id)
