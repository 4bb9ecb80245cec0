"""Moving the calendar on by one step, for the clock, the command and the button alike."""

from typing import Any

from domain.core.rules import Rules


def next_step(rules: Rules, year: int, month: int, carry_over: bool = False) -> tuple[str, dict[str, Any]]:
    """An action and its input: the next month, or after the last the year's turn."""
    if month < len(rules.months):
        return "next_month", {"from_year": year, "from_month": month}
    return "advance", {"from_year": year, "carry_over": carry_over}
