"""The tables of campaigns that were opened under engine 1. They never change: today's are in `defaults.toml`."""

from domain.lifecycle.tables import AgeBand, BirthRow, BirthTable, DeathTable, Tables

OLD_AGE = DeathTable(20, (AgeBand(from_age=40, to_age=None, chance=1, rises_every=2),))


CHILDHOOD = DeathTable(20, (AgeBand(from_age=0, to_age=None, chance=3),))


BIRTH = (
    BirthTable(
        "birth",
        20,
        (
            BirthRow(1, 6, "complication", then="complication"),
            BirthRow(7, 20, "healthy"),
        ),
        from_age=0,
    ),
    BirthTable(
        "complication",
        20,
        (
            BirthRow(1, 8, "child_dies", ("child_dies",)),
            BirthRow(9, 13, "both_die", ("child_dies", "mother_dies")),
            BirthRow(14, 18, "mother_dies", ("mother_dies",)),
            BirthRow(19, 20, "catastrophe", then="catastrophe"),
        ),
    ),
    BirthTable(
        "catastrophe",
        20,
        (
            BirthRow(1, 8, "child_dies_mother_barren", ("child_dies", "barren")),
            BirthRow(9, 15, "mother_dies_child_has_defect", ("mother_dies", "defect")),
            BirthRow(16, 20, "child_has_defect_mother_barren", ("defect", "barren")),
        ),
    ),
)

TABLES = Tables(OLD_AGE, CHILDHOOD, BIRTH)
