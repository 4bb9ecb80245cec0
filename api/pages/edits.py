"""What stands, for each action that edits. A subject's own pages may declare more."""

import re
from dataclasses import asdict

from api.web.page_context import PageContext
from api.web.standing import PATCHES, STANDING, Input, edits, record_in, same
from domain.campaign.house_rules import rules_in_play
from domain.custom_fields.own_fields import OwnField
from domain.custom_fields.values import FieldValue, SecretValue
from domain.dynasty.characters import Allowance
from domain.dynasty.people import Character, Dynasty
from domain.intrigue.captivity import Captive
from domain.intrigue.declarations import ArmourWorn, Whereabouts
from domain.intrigue.items import Item
from domain.intrigue.plots import Plot
from domain.realm.territories import POWERS, Grant, Territory
from domain.titles.fealty import Fealty
from domain.titles.titles import Title
from domain.violet_flower.encounter.field import Band
from domain.violet_flower.fighters import Fighter, Hero
from domain.violet_flower.skills import BASE, OWN
from domain.world.peoples import Culture, People
from domain.world.regions import Region
from domain.world.tables import LAND, WATER
from domain.world.tribes import Tribe
from projections.lore.profiles import profile_of

edits("rename", "character", Character, same("name"))
edits("assign_character", "character", Character, same("player"))
edits("designate_heir", "character", Character, same("heir"))
edits("move_to_dynasty", "character", Character, same("dynasty"))
_FACTS = same("born", "died", "sex", "father", "mother", "legitimate", "barren")
edits("correct_character", "character", Character, _FACTS, patch=True)
edits("rename_dynasty", "dynasty", Dynasty, same("name"))
edits("hand_over_house", "dynasty", Dynasty, same("player"))
edits("set_succession_law", "dynasty", Dynasty, same("law"))
edits("nominate_regent", "dynasty", Dynasty, lambda house: {"regent": house.nominated_regent})
edits("permit_mains", "player", Allowance, same("mains"))
edits("rename_field", "field", OwnField, same("name"))
edits("rename_territory", "territory", Territory, same("name"))
edits("assign_territory", "territory", Territory, same("holder"))
edits("set_yield", "territory", Territory, same("yearly_yield"))
edits("assign_item", "item", Item, same("holder"))
edits("demand_ransom", "captive", Captive, lambda captive: {"amount": captive.ransom})
_SCENE = same("location", "weapon", "enclosed", "guards", "neutrals", "battle", "rank", "army", "captor")
edits("review_plot", "plot", Plot, lambda plot: _SCENE(plot.setting), patch=True)
edits(
    "change_title",
    "title",
    Title,
    same("name", "rank", "passes", "law", "under", "male_form", "female_form"),
    patch=True,
)
edits("confer_title", "title", Title, same("holder"))
edits("appoint_to_title", "title", Title, same("holder"))
edits(
    "swear_fealty", "dynasty", Fealty, lambda oath: {"title": oath.title_id} | same("liege", "share", "command")(oath)
)
edits("assign_hero", "hero", Hero, same("player"))
edits("name_follower", "follower", Fighter, same("name"))
edits("describe_tribe", "tribe", Tribe, same("name", "dynasty", "region", "answers"), patch=True)


def _readied(fighter: Fighter) -> Input:
    return {"weapon": fighter.weapon or "none", "armour": fighter.armour or "none"} | same("shield", "tumpline")(
        fighter
    )


def _skills(hero: Hero) -> Input:
    """The points that buy the skills that they have. The first religion is the one they were born to."""
    points: Input = {}
    chosen: Input = {"points": points, "specialisations": []}
    for name, level in hero.skills.items():
        skill, kind = (part or "" for part in re.findall(r"(\w+)(?: \((.*)\))?", name)[0])
        if not kind:
            points[skill.lower()] = level
        elif (skill, kind) == ("Culture", OWN):
            points["own_culture"] = level - BASE
        elif skill == "Religion" and "religion" not in chosen:
            chosen["religion"], points["own_religion"] = kind, level - BASE
        else:
            chosen["specialisations"].append({"skill": skill.lower(), "name": kind, "points": level})
    return chosen


def _landscape(region: Region) -> Input:
    return {"name": region.name, "overrides": same(*LAND)(region) | {water: water in region.water for water in WATER}}


def _culture(people: People) -> Input:
    return same("name", "region")(people) | {"overrides": same(*Culture.model_fields)(people)}


edits("ready_gear", "fighter", Fighter, _readied, patch=True)
edits("choose_hero_skills", "hero", Hero, _skills)
edits("amend_region", "region", Region, _landscape, patch=True)
edits("amend_people", "people", People, _culture, patch=True)


def _armour(context: PageContext, given: Input) -> Input:
    person = record_in(context, Character, given.get("character"))
    worn = (
        max(context.reader.owned(ArmourWorn, person.id), key=lambda w: (w.since, w.id), default=None)
        if person
        else None
    )
    item = context.reader.get(Item, worn.item if worn else None)
    wears = worn and item and item.holder == worn.character and worn.covers(item)
    return {"character": person.id, "armour": item.id if item and wears else None} if person else {}


def _whereabouts(context: PageContext, given: Input) -> Input:
    """Those of an earlier year are declared afresh."""
    person = record_in(context, Character, given.get("character"))
    said = (
        [one for one in context.reader.owned(Whereabouts, person.id) if one.year == context.reader.year]
        if person
        else []
    )
    return same("character", "place", "alone")(max(said, key=lambda one: (one.since, one.id))) if said else {}


def _terms(context: PageContext, given: Input) -> Input:
    land = record_in(context, Territory, given.get("territory"))
    grants = context.reader.owned(Grant, land.id) if land else []
    grant = next((grant for grant in grants if str(grant.vassal) == str(given.get("vassal"))), None)
    powers = {f"may_{power}": power in grant.powers for power in POWERS} if grant else {}
    return same("territory", "vassal", "share")(grant) | powers if grant else {}


def _biography(context: PageContext, given: Input) -> Input:
    about = record_in(context, Character, given.get("character")) or record_in(context, Dynasty, given.get("dynasty"))
    return {about.KIND: about.id, "text": profile_of(context.reader, about.KIND, about.id).biography} if about else {}


def _field_value(context: PageContext, given: Input) -> Input:
    field = record_in(context, OwnField, given.get("field"))
    subject = given.get(field.on) if field else None
    if not (field and isinstance(subject, int)):
        return {}
    values: list[FieldValue | SecretValue] = [*context.reader.owned(FieldValue, subject)]
    values += context.reader.owned(SecretValue, subject)
    return next(({"field": field.id, field.on: subject, "value": v.value} for v in values if v.field == field.id), {})


def _word(context: PageContext, given: Input) -> Input:
    tribe, word = record_in(context, Tribe, given.get("tribe")), given.get("word")
    return (
        {"tribe": tribe.id, "word": word, "meaning": tribe.glossary[word]} if tribe and word in tribe.glossary else {}
    )


def _exemption(context: PageContext, given: Input) -> Input:
    """With nobody named it opens unticked, so that a tick counts as an edit."""
    if not (given.get("character") or given.get("dynasty")):
        return {"exempt": False}
    about = record_in(context, Character, given.get("character")) or record_in(context, Dynasty, given.get("dynasty"))
    return {about.KIND: about.id, "exempt": about.exempt} if about else {}


def _marks(context: PageContext, given: Input) -> Input:
    """A band shows a mark only if all of it have that, or none do."""
    about = record_in(context, Fighter, given.get("fighter")) or record_in(context, Band, given.get("band"))
    if about is None:
        return {}
    fighters = context.reader.many(Fighter, about.members).values() if isinstance(about, Band) else [about]
    found = {mark: {getattr(each, mark) for each in fighters} for mark in ("prone", "unaware")}
    return {about.KIND: about.id} | {mark: values.pop() for mark, values in found.items() if len(values) == 1}


def _rules(context: PageContext, _: Input) -> Input:
    return {"rules": same(*rules_in_play(context.reader.rules))(context.reader.rules)}


STANDING.update(
    declare_armour=_armour,
    declare_whereabouts=_whereabouts,
    change_terms=_terms,
    write_biography=_biography,
    set_field=_field_value,
    define_word=_word,
    exempt=_exemption,
    mark_fighters=_marks,
    set_rules=_rules,
    set_tables=lambda context, _: asdict(context.reader.rules.tables),
)
PATCHES.update(("set_rules", "mark_fighters"))
