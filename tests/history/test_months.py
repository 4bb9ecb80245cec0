"""“As of” a month, and the charts, agree with what the lists said at the time."""

import pytest

from domain.core.refusals import Refused
from tests.support.court import HOLT, MONTHS, VANE
from tests.support.village import CAMPAIGN

LISTS = ("characters", "dynasties", "treasuries", "territories", "statement", "reigns", "marriages")


def as_listed(court, **date):
    return {name: court.listed(name, **date) for name in LISTS}


def money(court, **date):
    return [court.listed("dynasties", id=house, **date)[0].treasury for house in (VANE, HOLT)]


def play_a_year(court):
    """Gives the lists at the end of each month, and the first payment."""
    court.rule("grant_money", character="Aldric", amount=100)
    seen = [as_listed(court)]
    court.next_month()
    paid = court.act("transfer", payer="Aldric", payee="Bram", amount=30)
    seen.append(as_listed(court))
    court.next_month()
    court.act("transfer", payer="Bram", payee="Aldric", amount=30)
    court.rule("kill_character", character="Aldric")
    seen.append(as_listed(court))
    court.next_month()
    court.rule("marry", character="Bram", spouse="Alys")
    return [*seen, as_listed(court)], paid


def require_the_charts_to_agree(court, **date):
    for house in (VANE, HOLT):
        figures = court.listed("house_figures", dynasty=house, **date)
        for each in figures:
            then = date if each is figures[-1] else {"year": each.year}
            (listed,), lands = (
                court.listed("dynasties", id=house, **then),
                court.listed("territories", dynasty=house, **then),
            )
            assert (each.living, each.money, each.territories) == (listed.living, listed.treasury, len(lands))
            assert each.yearly_yield == sum(land.yearly_yield for land in lands)


def test_each_month_is_as_the_lists_were_at_its_end(each_database, court):
    seen, _ = play_a_year(court)
    court.advance()
    for number, then in enumerate(seen, 1):
        assert as_listed(court, year=1200, month=number) == then
        require_the_charts_to_agree(court, year=1200, month=number)
    assert as_listed(court, year=1200, month="thaw") == seen[1] != seen[2]
    assert as_listed(court, year=1200) == seen[-1]
    assert [figures.year for figures in court.listed("house_figures", dynasty=VANE)] == [1200, 1201]
    require_the_charts_to_agree(court)
    assert court.application.projector.proofread(CAMPAIGN) == []


def test_a_correction_changes_the_months_that_it_reaches_back_to(court):
    _, paid = play_a_year(court)
    assert [money(court, month=month) for month in MONTHS] == [[100, 0], [70, 30], [100, 0], [100, 0]]
    court.rule("amend_action", action=paid, changes={"amount": 50})
    assert [money(court, month=month) for month in MONTHS] == [[100, 0], [50, 50], [80, 20], [80, 20]]
    # Without the first payment the second falls, so the present is as it first was, and only Thaw differs.
    court.rule("reverse_action", action=paid)
    assert [money(court, month=month) for month in MONTHS] == [[100, 0]] * 4
    assert [court.listed("characters", id=1, month=month)[0].alive for month in MONTHS] == [True, True, False, False]
    court.advance()
    for month in MONTHS:
        assert court.listed("statement", dynasty=VANE, year=1200, month=month)[0].balance == 100
        require_the_charts_to_agree(court, year=1200, month=month)
    assert court.application.projector.proofread(CAMPAIGN) == []


def test_a_month_that_is_taken_back_leaves_nothing_behind(court):
    court.rule("grant_money", character="Aldric", amount=100)
    thaw = court.next_month()
    there = court.act("transfer", payer="Aldric", payee="Bram", amount=30)
    court.rule("reverse_action", action=thaw)
    court.rule("reverse_action", action=there)
    court.next_month()
    court.next_month()
    assert [money(court, month=month) for month in MONTHS[:3]] == [[100, 0]] * 3


def test_an_early_turn_dates_what_happens_in_each_of_its_months(court):
    market = {"name": "Market", "on": "territory", "months": 0, "every": "month", "yields": {"money": 10}}
    court.rule("change_game", parts={"economy": True, "assets": [market]})
    court.act("build", asset="Market", territory="Crownland", dynasty=VANE)
    court.advance()
    assert [money(court, year=1200, month=month)[0] for month in MONTHS] == [0, 10, 20, 30]
    for month in MONTHS[1:]:
        latest = court.listed("statement", dynasty=VANE, year=1200, month=month)[0]
        assert (latest.month, latest.balance) == (month, money(court, year=1200, month=month)[0])
    require_the_charts_to_agree(court)
    court.rule("take_back_year", year=1201)
    assert money(court) == [0, 0]
    require_the_charts_to_agree(court)
    assert court.application.projector.proofread(CAMPAIGN) == []


def test_pages_and_commands_take_a_month_and_statements_show_months(court, regnal):
    play_a_year(court)
    page = court.page("/statement", dynasty=VANE, year=1200, month=2)
    assert "Balance in Thaw 1200: 70" in page and "Frost 1200" in page and "Seed 1200" not in page
    assert "Aldric died" not in court.page("/characters/1", month="Thaw")
    assert "Aldric died" in court.page("/characters/1", month="Seed")
    printed = regnal("list", CAMPAIGN, "statement", "--dynasty", "Vane", "--month", "Thaw")
    assert "Thaw" in printed and "Seed" not in printed


def test_a_page_of_the_present_month_stays_in_that_month(court):
    assert "Balance in 1200: 0" in court.page("/statement", dynasty=VANE, month=1)
    court.next_month()
    court.rule("grant_money", character="Aldric", amount=100)
    assert "Balance in Frost 1200: 0" in court.page("/statement", dynasty=VANE, month=1)


@pytest.mark.parametrize("month", ["Seed", "0", "Brumaire"])
def test_a_month_that_has_not_come_is_refused_with_those_that_have(court, month):
    court.next_month()
    with pytest.raises(Refused, match=r"has these months: Frost, Thaw[.] "):
        court.listed("characters", month=month)


def test_months_that_have_passed_keep_their_names_when_the_game_renames_its_months(court):
    court.rule("grant_money", character="Aldric", amount=1)
    court.next_month()
    court.rule("grant_money", character="Aldric", amount=2)
    court.rule("change_game", parts={"months": [name.upper() for name in MONTHS]})
    court.next_month()
    court.act("advance", from_year=1200)
    court.rule("grant_money", character="Aldric", amount=3)
    dated = [line.month for line in court.listed("chronicle", type="money_granted")]
    assert dated == [MONTHS[0], MONTHS[1], MONTHS[0].upper()]
    with court.application.read(CAMPAIGN) as reader:
        assert reader.as_of(1200).months[:3] == (MONTHS[0], MONTHS[1], MONTHS[2].upper())
