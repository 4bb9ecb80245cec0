"""A small campaign on a real ledger. Its dice are real too, so it is built to suit any fall of them."""

from application.accounts import NewMember

CAMPAIGN = "steppe"
SAFE = {"survival": 6}
PEOPLE = [
    # At 90 he is certain to die in the first turn, and at 44 with Survival 10 she is certain to live through five.
    {"ref": "khan", "name": "Yesugei", "sex": "M", "born": 1110, "dynasty": "Kiyat"},
    {"ref": "aunt", "name": "Hoelun", "sex": "F", "born": 1156, "dynasty": "Olkhunut", "skills": {"survival": 10}},
    {"ref": "heir", "name": "Temujin", "sex": "M", "born": 1178, "dynasty": "Kiyat", "father": "khan"},
    {"ref": "wife", "name": "Börte", "sex": "F", "born": 1180, "spouses": ["heir"], "skills": SAFE},
]
KHAN, AUNT, HEIR, WIFE, FIRSTBORN = 1, 2, 3, 4, 5


def found_village(application, campaign=CAMPAIGN, years=0):
    application.found(campaign, {"year": 1200, "rules": {"matchmaking": "off"}})
    application.act(campaign, "import_roster", {"people": PEOPLE})
    application.act(campaign, "create_territory", {"name": "Onon", "holder": KHAN, "yearly_yield": 100})
    application.act(campaign, "declare_state", {"name": "The Khanate"})
    for year in range(1200, 1200 + years):
        application.act(campaign, "advance", {"from_year": year})
    return application


def enrol(application, name, role, campaign=CAMPAIGN):
    """A new member's id, and the headers that they call the API with."""
    id = application.accounts.add(campaign, NewMember(name=name, role=role)).id
    return id, {"Authorization": f"Bearer {application.accounts.issue(campaign, id, 'token')}"}


def contents(state):
    """Everything in a state that a later decision can depend on."""
    return {kind: table.rows for kind, table in state.tables.items()}, state.last_ids, state.history
