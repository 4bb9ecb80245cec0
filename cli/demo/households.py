"""Six houses are founded, marry, have children and carry on."""

from collections import Counter

from cli.demo.staging import Stage
from domain.dynasty.people import Character, Dynasty
from domain.realm.territories import Territory
from games import DEFAULT_GAME, rules_of

HOUSES = {
    "Arslanid": ("Arslan", "M", "male_preference", "Amber Pastures"),
    "Kharchu": ("Sorgan", "M", "ultimogeniture", "Black Willow Ford"),
    "Temegen": ("Altani", "F", "absolute", "Camel Wells"),
    "Ulagan": ("Bektur", "M", "male_preference", "Red Cliffs"),
    "Shonkhor": ("Yesugen", "F", "seniority", "Falcon Heights"),
    "Naran": ("Dayir", "M", "male_preference", "Salt Lake Shore"),
}
# A house this large arranges no more marriages, or the tree would outgrow the page.
FULL_HOUSE = 13


def _skills(stage: Stage, age: int) -> dict[str, int]:
    rules = rules_of(DEFAULT_GAME)
    skills = [*(skill.key for skill in rules.skills), "survival", "survival"]
    return Counter(stage.whim.choices(skills, k=rules.points_at(age)))


def found_the_houses(stage: Stage) -> None:
    if stage.elapsed:
        return
    for number, (house, (name, sex, law, land)) in enumerate(HOUSES.items(), 1):
        player, age = stage.member(f"Player {number}"), 20 + number
        stage.act("create_character", player, name=name, sex=sex, age=age, skills=_skills(stage, age))
        founder = stage.newest(Character).id
        stage.act("found_dynasty", player, name=house, founder=founder, law=law)
        stage.act("create_territory", name=land, holder=founder, yearly_yield=140 + 15 * number)


def _played(stage: Stage) -> list[Dynasty]:
    return [house for house in stage.all(Dynasty) if house.player]


def carry_on(stage: Stage) -> None:
    adults, people = stage.adults(), stage.all(Character)
    for house in _played(stage):
        family = [person for person in adults if person.dynasty == house.id and person.approved]
        if house.seat != "held":
            head = family[0].id if family else _newcomer(stage, house, "M", 24, dynasty=house.id).id
            stage.act("appoint_head", dynasty=house.id, head=head, reason="Raised on the felt by the elders.")
            if land := HOUSES.get(house.name):
                stage.attempt("assign_territory", territory=land[3], holder=head, reason="The house's old grazing.")
        elif house.player and not any(p.alive and p.role == "main" and p.player == house.player for p in people):
            for heir in [person for person in family if person.id == house.head]:
                skills = _skills(stage, heir.age_in(stage.year) or 0)
                stage.attempt("promote", house.player, character=heir.id, skills=skills)


def _unused_name(stage: Stage, sex: str) -> str:
    """If there is one, so that a reader can tell the living apart."""
    pools, in_use = rules_of(DEFAULT_GAME).names, {person.name for person in stage.all(Character) if person.alive}
    names = pools.sons if sex == "M" else pools.daughters
    return stage.whim.choice([name for name in names if name not in in_use] or names)


def _newcomer(stage: Stage, house: Dynasty, sex: str, age: int, dynasty: int | None = None) -> Character:
    name = _unused_name(stage, sex)
    stage.act("create_character", name=name, sex=sex, age=age, role="auxiliary", dynasty=dynasty)
    stage.attempt("assign_character", character=stage.newest(Character).id, player=house.player)
    return stage.newest(Character)


def make_matches(stage: Stage) -> None:
    year, sizes = stage.year, Counter(person.living_in for person in stage.all(Character))
    single = [p for p in stage.adults() if not p.spouses and p.dynasty and (p.age_in(year) or 0) < 38 and not p.barren]
    for house in _played(stage):
        free = [person for person in single if not stage.get(Character, person.id).spouses]
        suitors = sorted((p for p in free if p.dynasty == house.id), key=lambda person: person.id != house.head)
        if not suitors or sizes[house.id] >= FULL_HOUSE or (stage.elapsed and stage.whim.random() < 0.5):
            continue
        suitor, seated = suitors[0], {other.head for other in stage.all(Dynasty)}
        others = [p for p in free if p.player and p.dynasty != house.id and p.sex != suitor.sex and p.id not in seated]
        match = stage.whim.choice(others) if others else _newcomer(stage, house, "M" if suitor.sex == "F" else "F", 19)
        couple = {"suitor": suitor.id, "to": match.id}
        if stage.attempt("propose_marriage", suitor.player, **couple, childrens_dynasty=house.id):
            stage.act("accept_marriage", match.player, **couple)


def affairs_of_state(stage: Stage) -> None:
    heads = stage.heads()
    if stage.elapsed == 25:
        stage.act("declare_state", name="The Khanate of the Six Banners")
    if stage.elapsed % 7 == 3 and heads:
        racer = stage.whim.choice(heads)
        stage.act("roll", racer.player, expression="d20+2", purpose="the midsummer horse race", character=racer.id)
        stage.attempt("award_merit", character=racer.id, skill="archery", reason="Split the willow wand at a gallop.")
    landed = [head for head in heads if head.id in {land.holder for land in stage.all(Territory)}]
    if stage.elapsed % 6 == 0 and len(landed) > 1:
        giver, taker = stage.whim.sample(landed, 2)
        stage.attempt("transfer", giver.player, payer=giver.id, payee=taker.id, amount=200, reason="A bride price")
