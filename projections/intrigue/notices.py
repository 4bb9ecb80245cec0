"""Plots, captives and ransoms."""

from collections.abc import Iterator

from domain.core.facts import Mention
from domain.core.fields import MAX_ID
from domain.dynasty.people import Character
from domain.intrigue.captivity import Captive
from domain.intrigue.plots import Plot
from projections.intrigue.lists import PlotQuery, PlotView, plots
from projections.reading.notice import Notice, grave, see, take
from projections.reading.reader import Reader


def _open_cases(reader: Reader) -> list[PlotView]:
    return plots(reader, PlotQuery(standing="open", limit=MAX_ID))


def _held(reader: Reader) -> list[tuple[Captive, Character, Character]]:
    captives = reader.all(Captive)
    people = reader.many(Character, (id for held in captives for id in (held.id, held.captor)))
    return [(held, people[held.id], people[held.captor]) for held in captives]


def invitations_to_plot(reader: Reader) -> Iterator[Notice]:
    for case in _open_cases(reader):
        for asked in filter(case.plot.still_has, reader.many(Character, case.plot.asked).values()):
            own = {"plot": case.id, "accomplice": asked.id}
            join, refuse = (
                take("Join", "answer_plot", joins=True, **own),
                take("Refuse", "answer_plot", joins=False, **own),
            )
            answers, key = (grave(join), refuse, see("Read it", f"/plots/{case.id}")), f"plot {case.id} for {asked.id}"
            text = f"{asked.name} is asked to join a plot: {case.name}."
            yield Notice(text, answers, (asked.player,), Mention(Plot.KIND, case.id), key, secret=True)


def plots_to_rule_on(reader: Reader) -> Iterator[Notice]:
    for case in _open_cases(reader):
        if case.may_rule:
            waits = f" {case.hindrances[0]}" if case.hindrances else ""
            text = f"A plot of {case.name}: {case.kill} in 20 to kill, and {case.escape} to escape.{waits}"
            roll = () if case.hindrances else (take("Roll the attempt", "approve_plot", plot=case.id),)
            # The key includes the odds, so an old button cannot roll at odds that have changed since it was shown.
            yield Notice(text, (see("Review", f"/plots/{case.id}"), *roll), key=f"plot {case.id}: {text}", secret=True)


def ransoms(reader: Reader) -> Iterator[Notice]:
    for held, captive, captor in _held(reader):
        if held.ransom and captor.alive:
            text = f"{captor.name} demands a ransom of {held.ransom:,} for {captive.name}."
            pay = take("Pay it", "pay_ransom", captive=held.id, amount=held.ransom)
            yield Notice(text, (pay, see("See the captives", "/captives")), (captive.player,))


def captives_that_nobody_holds(reader: Reader) -> Iterator[Notice]:
    for _, captive, captor in _held(reader):
        if captor.player is None or not captor.alive:
            who = "whom nobody plays" if captor.alive else "who is dead"
            yield Notice(f"{captive.name} is the captive of {captor.name}, {who}.", (see("Decide", "/captives"),))
