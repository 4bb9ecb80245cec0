"""The sheet of marriages, and the columns that other subjects' sheets share with it and with the people's."""

from collections.abc import Iterator
from itertools import permutations
from typing import Annotated, Any

from domain.core.facts import Fact, fact
from domain.core.fields import Name, Year
from domain.core.refusals import require
from domain.core.sheets import Addition, Cells, Column, Position, PositionRow
from domain.core.state import State
from domain.dynasty.intake import Intake, name_of
from domain.dynasty.marriage import Marriage
from domain.dynasty.module import FamilyRules
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.roster import record_marriage

PLAYER = Column("played by,player name,user,username,owner,claimant,discord,reddit")
CHILDRENS_HOUSE = Column("children's house,childrens house,children's dynasty", names=Dynasty)
LAW = Column(
    "succession,succession law",
    spellings={
        "male_preference": "male preference,male preference primogeniture,cognatic",
        "absolute": "absolute,absolute primogeniture",
        "male_only": "male only,agnatic,salic",
        "ultimogeniture": "ultimogeniture",
        "seniority": "seniority",
        "appointment": "appointment,election,elective",
    },
    unclear={"primogeniture": "could be male preference (sons first), absolute or male only. Type one of those."},
)


@fact("marriage_dated")
class MarriageDated(Fact, frozen=True):
    id: int
    began: int | None
    ended: int | None

    def apply(self, state: State) -> None:
        state[Marriage].edit(self.id, began=self.began, ended=self.ended)


class MarriageEntry(PositionRow):
    SHEET = "marriages"
    CALLED = "Marriages"
    GUIDE = "Only for a marriage's years or its children's house. Otherwise the spouse column is enough."
    CARRIES = (Marriage,)
    KEY = ("character", "spouse")
    ENDED = "The marriage of {character} and {spouse}"
    CAUSES = {"not_found": ("houses", "childrens_dynasty")}

    character: Annotated[Name, Column("husband,partner 1,spouse 1,name", names=Character)]
    spouse: Annotated[Name, Column("wife,partner 2,spouse 2,partner", names=Character)]
    began: Annotated[Year | None, Column("year,married,wedding")] = None
    divorced: bool = False
    ended: Year | None = None
    childrens_dynasty: Annotated[Name | None, CHILDRENS_HOUSE] = None

    def enter(self, intake: Intake) -> None:
        state = intake.state
        one, other = intake.person(self.character, "character"), intake.person(self.spouse, "spouse")
        require(one is not other, "close_kin", "No one marries themselves.", "spouse")
        theirs = (state[Marriage][id] for id in one.marriages if id in other.marriages)
        if older := [marriage for marriage in theirs if not intake.is_new(marriage)]:
            self._compare_with(intake, older, f"The marriage of {one.name} and {other.name}")
            return
        intake.once("spouse", Marriage, frozenset((one.id, other.id)), self.divorced, self.began)
        if one.alive and other.alive and not self.divorced:
            message = "Both spouses are alive, so only a divorce can have ended this marriage. Check how it ended."
            require(self.ended is None, "not_ended", message, "ended")
            for person, field in ((one, "character"), (other, "spouse")):
                message = f"{person.name} would have more living spouses than the house rules allow."
                require(len(person.spouses) < FamilyRules.of(state).spouses, "already_married", message, field)
        years = [year for year in (self.began, self.ended, state.year) if year is not None]
        present = state.rules.words.year(state.year)
        message = f"A marriage begins before it ends, and neither is after the campaign's year, {present}."
        require(years == sorted(years), "bad_years", message, "began")
        dynasty = intake.named(Dynasty, self.childrens_dynasty, "childrens_dynasty") if self.childrens_dynasty else None
        id = record_marriage(intake.scene, one, other, self.divorced, dynasty.id if dynasty else None)
        if len(years) > 1:
            ended = state[Marriage][id].ended if self.ended is None else self.ended
            intake.scene.record(MarriageDated(id, self.began, ended))

    def _compare_with(self, intake: Intake, theirs: list[Marriage], subject: str) -> None:
        """Compares this row with the couple's most similar marriage, since they may have married more than once."""
        house = intake.find(Dynasty, self.childrens_dynasty or "")
        likenesses = (
            {
                "began": self.began == known.began,
                "divorced": self.divorced == (known.ended_by == "divorce"),
                "ended": self.ended == known.ended,
                "childrens_dynasty": house is not None and house.id == known.childrens_dynasty,
            }
            for known in theirs
        )
        self.compare(subject, **max(likenesses, key=lambda agrees: sum(agrees.values())))

    @classmethod
    def exported(cls, position: Position) -> Iterator[Cells]:
        for marriage in position.all(Marriage):
            one, other = marriage.partners
            yield cls.cells(marriage, character=one, spouse=other, divorced=marriage.ended_by == "divorce")

    @classmethod
    def added(cls, state: State, record: Marriage) -> Addition:
        couple = " and ".join(name_of(state, id) for id in record.partners)
        return Addition("marriage", couple, f"ended by {record.ended_by}" if record.ended_by else "")

    @classmethod
    def keys_of(cls, record: Marriage) -> list[tuple[Any, ...]]:
        return list(permutations(record.partners))
