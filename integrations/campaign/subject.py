"""The slash commands of the subject `campaign`."""

from integrations.campaign import months, turns

SUBJECT = (months.next_month, turns.forecast, turns.advance)
