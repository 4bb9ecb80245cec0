"""Trying an action without taking it. No secret is touched: a die that does not exist yet is tried at both extremes."""

from textwrap import shorten
from typing import Any

from msgspec import Struct

from application.application import Application
from application.aside import aside
from application.hidden_text import masking_refusals
from application.previews.consequences import Run, run
from application.previews.summary import Effects, summary
from application.subjects import subjects
from domain.core.actions import Action
from domain.core.actors import HOST, Actor
from domain.core.facts import Amount, Mention, Telling, spelled_out
from domain.core.orders import Order
from domain.core.playing import EXTREMES
from domain.core.refusals import Forbidden, require
from domain.core.state import State
from ledger import procedure
from projections.reading.names import titles
from projections.reading.reader import Reader
from projections.reading.told import told_of

MAX_LINES = 200
MAX_SENTENCE = 240
MAX_CAVEATS_IN_SUMMARY = 2
SAID, CAVEATS = "The chronicle would say", "What this does not show or put right"


class Section(Struct, frozen=True):
    heading: str
    lines: list[str]


class Preview(Struct, frozen=True):
    """What the chronicle would say, transfers included. `sections` has that, and all else that would change."""

    lines: list[str]
    sections: list[Section] = []
    # What matters most, in a few sentences.
    summary: list[str] = []


def _caveats(state: State, action: Action, actor: Actor) -> list[Telling]:
    declared = (subject.caveats[action.NAME] for subject in subjects() if action.NAME in subject.caveats)
    return [line for caveats in declared for line in caveats(state, action, actor)]


def _effects(reader: Reader, one: Run) -> Effects:
    was = told_of(reader, one.revisited)
    said, struck = list((one.told - was).elements()), list((was - one.told).elements())
    return Effects(said, struck, one.rolls, one.purses, one.falls, one.new_dice)


def _filtered(these: Effects, others: Effects, shared: bool) -> Effects:
    """The effects that are also among the others, or else those that are not."""

    def sift(own: Any, theirs: Any) -> list[Any]:
        known = set(theirs)
        return [each for each in own if (each in known) == shared]

    return Effects(*map(sift, these, others))


def _details(effects: Effects) -> dict[str, list[Telling]]:
    return {
        SAID: [line.telling for line in effects.said],
        "These lines would be struck": [line.telling for line in effects.struck],
        "Rolls that change": effects.rolls,
        "Purses": [(holder, ": ", Amount(was), " becomes ", Amount(now), ".") for holder, was, now in effects.purses],
        "Later actions that fall, whose players are told": [fall.tell() for fall in effects.falls],
        "New dice, which nobody can see beforehand": effects.new_dice,
    }


def _told(reader: Reader, runs: list[Run], caveats: list[Telling]) -> tuple[list[Telling], dict[str, list[Telling]]]:
    """The summary, and the details under their headings."""
    low, *rest = [_effects(reader, each) for each in runs]
    high = rest[0] if rest else low
    sure = _filtered(low, high, shared=True)
    extremes = {"lowest": _filtered(low, high, shared=False), "highest": _filtered(high, low, shared=False)}
    details = _details(sure)
    for name, effects in extremes.items():
        for heading, lines in _details(effects).items():
            details[f"If the new dice are at their {name}: {heading.lower()}"] = lines
    if sealed := runs[0].stops_at:
        caveats = [(f"Action {sealed} is sealed from you. It and all after it are played again too.",), *caveats]
    opening = [*summary(sure, extremes, runs[0]), *caveats[:MAX_CAVEATS_IN_SUMMARY]]
    if more := len(caveats[MAX_CAVEATS_IN_SUMMARY:]):
        opening.append((f"The details list {more:,} more that this does not put right.",))
    return opening, details | {CAVEATS: caveats}


@aside
def preview_action(application: Application, campaign: str, name: str, input: object, actor: Actor = HOST) -> Preview:
    """Try an action and keep nothing."""
    if not actor.moderates:
        raise Forbidden("role", "Only a moderator may preview an action.")
    action = application.prepare(campaign, name, input, actor)
    message = "An action that rolls has no preview: its dice cannot be seen beforehand."
    state = application.ledger.copy_of_state(campaign)
    with masking_refusals(application, campaign):
        procedure.admit(state, action, Order(action.NAME, action.input(), actor))
        require(action.CONFIRMED or not action.rolls(state), "rolls", message)
        runs, caveats = [run(state, action, actor, EXTREMES[0])], _caveats(state, action, actor)
        runs += [run(state, action, actor, EXTREMES[1])] if runs[0].new_dice else []
    application.publish(campaign)
    with application.read(campaign, actor) as reader:
        (opening, details), mask, game_words = _told(reader, runs, caveats), reader.mask, reader.rules.words
        words = (word for lines in (opening, *details.values()) for line in lines[:MAX_LINES] for word in line)
        unborn = {mention: title for each in runs for mention, title in each.titles.items()}
        names = titles(reader, (word for word in words if isinstance(word, Mention) and word not in unborn)) | unborn

    def written(lines: list[Telling]) -> list[str]:
        plain = (spelled_out(line, game_words) for line in lines[:MAX_LINES])
        shown = ["".join(names[w] if isinstance(w, Mention) else w for w in line) for line in plain]
        return mask(shown + ([f"And {len(lines) - MAX_LINES:,} more."] if len(lines) > MAX_LINES else []))

    sections = [Section(heading, written(lines)) for heading, lines in details.items() if lines]
    sentences = [shorten(sentence, MAX_SENTENCE, placeholder="…") for sentence in written(opening)]
    return Preview(written(details[SAID]), sections, sentences or ["Nothing that the chronicle tells would change."])
