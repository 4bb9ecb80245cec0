"""Plots, captives and ransoms."""

from collections.abc import Iterator

from domain.core.facts import Mention
from domain.core.fields import MAX_ID
from domain.dynasty.death import Died
from domain.dynasty.people import Character, who
from domain.intrigue.captivity import Captive
from domain.intrigue.plots import AccompliceAnswered, Plot, PlotClosed
from projections.intrigue.lists import PlotQuery, PlotView, plots
from projections.reading.chronicle import Line, lines_about_any
from projections.reading.namesakes import called
from projections.reading.notice import Answer, Notice, grave, see, take
from projections.reading.reader import Reader
from projections.reading.rolls import action_numbered
from projections.reading.subjects import Watch


def _open_cases(reader: Reader) -> list[PlotView]:
    return plots(reader, PlotQuery(standing="open", limit=MAX_ID))


def _held(reader: Reader) -> list[tuple[Captive, Character, Character]]:
    captives = reader.all(Captive)
    people = reader.many(Character, (id for held in captives for id in (held.id, held.captor)))
    return [(held, people[held.id], people[held.captor]) for held in captives]


def _sides(reader: Reader, plot: Plot) -> str:
    return f"{called(reader, plot.assassin)} against {called(reader, plot.target)}"


def invitations_to_plot(reader: Reader) -> Iterator[Notice]:
    for case in _open_cases(reader):
        for asked in filter(case.plot.still_has, reader.many(Character, case.plot.asked).values()):
            own = {"plot": case.id, "accomplice": asked.id}
            join, refuse = (
                take("Join", "answer_plot", joins=True, **own),
                take("Refuse", "answer_plot", joins=False, **own),
            )
            answers, key = (grave(join), refuse, see("Read it", f"/plots/{case.id}")), f"plot {case.id} for {asked.id}"
            text = f"{called(reader, asked.id)} is asked to join a plot: {_sides(reader, case.plot)}."
            yield Notice(text, answers, (asked.player,), Mention(Plot.KIND, case.id), key, secret=True)


def plots_to_rule_on(reader: Reader) -> Iterator[Notice]:
    for case in _open_cases(reader):
        if case.may_rule:
            waits = f" {case.hindrances[0]}" if case.hindrances else ""
            odds = f"{case.kill} in 20 to kill, and {case.escape} to escape"
            text = f"A plot of {_sides(reader, case.plot)}: {odds}.{waits}"
            roll = () if case.hindrances else (take("Roll the attempt", "approve_plot", plot=case.id),)
            # The key includes the odds, so an old button cannot roll at odds that have changed since it was shown.
            yield Notice(text, (see("Review", f"/plots/{case.id}"), *roll), key=f"plot {case.id}: {text}", secret=True)


def _own(reader: Reader) -> list[Plot]:
    """The plots that the reader takes part in, and not those that they read as a moderator or after an unsealing."""
    return [plot for plot in reader.all(Plot) if reader.viewer.member in plot.audience.members]


def own_plots(reader: Reader) -> Iterator[Watch]:
    """These lines name the target and not the plotters. They are sealed, so nobody gets those of a rival's plot."""
    for plot in _own(reader):
        yield Watch(who(plot.target), (AccompliceAnswered.TYPE, PlotClosed.TYPE))
        # A plot that lapsed goes on if the death is undone at once.
        for id in filter(None, (plot.target, plot.assassin, plot.hand) if plot.still_open else ()):
            yield Watch(who(id), ("death_undone",))


def see_the_plot(reader: Reader, line: Line) -> Iterator[Answer]:
    for plot in reader.all(Plot):
        if any(event == line.event for event, _ in plot.seals):
            yield see("See the plot", f"/plots/{plot.id}")


def _breaks(reader: Reader, plot: Plot, needed: list[Character]) -> Iterator[tuple[int, int, str]]:
    """What has made a plot void, each with its place in the log and its year. All of it is public."""
    for person in needed:
        for line in lines_about_any(reader, Character.KIND, [person.id], Died.TYPE):
            if line.event > plot.id and (person.revived or not line.struck):
                yield line.event, line.year, f"{called(reader, person.id)} died"
        if person.revived and person.revived > plot.id:
            yield person.revived, action_numbered(reader, person.revived).year, f"{called(reader, person.id)} had died"
        if person.player_since and person.id != plot.target and not plot.still_has(person):
            year = action_numbered(reader, person.player_since).year
            yield person.player_since, year, f"{called(reader, person.id)} has changed player"


def lapsed_plots(reader: Reader, after: int) -> Iterator[Notice]:
    """A plot lapses with no event of its own, since that would reveal it. So the news is put at what caused it."""
    for plot in (plot for plot in _own(reader) if plot.still_open):
        needed = reader.many(Character, (plot.target, plot.assassin, plot.hand))
        if plot.standing(needed) == "void" and (breaks := list(_breaks(reader, plot, list(needed.values())))):
            event, year, why = min(breaks)
            if event > after:
                text = f"The plot of {_sides(reader, plot)} has lapsed, because {why}."
                yield Notice(text, (see("See the plot", f"/plots/{plot.id}"),), secret=True, event=event, year=year)


def ransoms(reader: Reader) -> Iterator[Notice]:
    for held, captive, captor in _held(reader):
        if held.ransom and captor.alive:
            ransom = reader.rules.words.money(held.ransom)
            text = f"{called(reader, captor.id)} demands a ransom of {ransom} for {called(reader, captive.id)}."
            pay = take("Pay it", "pay_ransom", captive=held.id, amount=held.ransom)
            yield Notice(text, (pay, see("See the captives", "/captives")), (captive.player,))


def captives_that_nobody_holds(reader: Reader) -> Iterator[Notice]:
    for _, captive, captor in _held(reader):
        if captor.player is None or not captor.alive:
            absent = "whom nobody plays" if captor.alive else "who is dead"
            text = f"{called(reader, captive.id)} is the captive of {called(reader, captor.id)}, {absent}."
            yield Notice(text, (see("Decide", "/captives"),))
