"""Where the Help link of each page and form leads. A section of the manual is written as "families#choose-an-heir"."""

from collections.abc import Mapping
from functools import cache

from domain.core.actions import ACTIONS
from domain.subjects import parts_in

Sections = Mapping[str, tuple[str, ...]]
"""Sections of the manual, each with the actions and the templates that it explains."""

# For the templates in `api/templates`. A subject declares its own in `Subject.help` and `Subject.exact_help`.
SHARED: Sections = {
    "index": ("home.html", "refused.html", "help/page.html", "help/search.html", "help/missing.html"),
    "playing#your-first-ten-minutes": (
        "front.html",
        "account.html",
        "invitation.html",
        "sign_in.html",
        "sign_out.html",
        "spent_link.html",
    ),
    "playing#find-an-action": ("all_actions.html", "do.html", "sure.html"),
    "playing#answer-notices-and-offers": ("notices.html",),
    "playing#check-or-dispute-a-roll": ("action.html", "entries.html"),
    "playing#ask-about-the-past": ("chronicle.html", "search.html"),
    "families#what-happens-in-a-turn": ("report.html", "rules.html"),
    "families#share-or-leave-a-house": ("give_up.html",),
    "secrets#who-can-see-what": ("secrets.html", "access.html"),
    "moving-in#from-a-spreadsheet-to-the-first-turn": ("import.html",),
    "moving-in#updating-from-a-sheet": ("update.html",),
    "moving-in#exports": ("downloads.html",),
    "moderating": ("moderate.html",),
    "moderating#moving-time-on": ("advance.html",),
    "moderating#schedules": ("clock.html",),
    "moderating#joining": ("members.html", "application.html"),
    "moderating#hand-overs": ("revoke.html",),
    "moderating#taking-back-a-year": ("report_taken_back.html",),
    "moderating#posting-to-discord-and-reddit": ("posts.html",),
    "moderating#the-discord-webhook": ("webhook.html",),
    "moderating#the-discord-app": ("discord.html",),
    "moderating#the-public-beacon": ("beacon.html",),
    "own-game#modules-and-house-rules": ("modules.html",),
    "own-game#changing-a-running-game": ("game/overview.html", "game/part.html"),
    "hosting#backups": ("backup.html", "owner.html"),
    "hosting#allowances-archiving-and-deleting": ("allowances.html",),
    "api": ("api.html",),
    "api#tokens-and-roles": ("tokens.html",),
}


def _section_in(sections: Sections, name: str) -> str | None:
    return next((section for section, names in sections.items() if name in names), None)


def _of_subject(subject: str, name: str) -> str | None:
    declared = parts_in("api").get(subject)
    return declared and (_section_in(declared.exact_help, name) or declared.help)


@cache
def help_for_page(template: str) -> str | None:
    """A subject's templates are named after it, as in war/army.html."""
    subject, _, file = template.partition("/")
    section = _section_in(SHARED, template) or _of_subject(subject, file)
    return f"/help/{section}".removesuffix("/index") if section else None


@cache
def help_for_action(name: str) -> str:
    """The section "actions" stands for the action's own entry in the reference, which every action has."""
    section = _of_subject(ACTIONS[name].subject(), name) or "actions"
    return f"/help/actions#{name}" if section == "actions" else f"/help/{section}"


@cache
def detailed_rules(name: str) -> str | None:
    """The action's entry in the reference, if it says more than the form and the Help link does not lead there."""
    entry = f"/help/actions#{name}"
    return entry if "\n\n" in (ACTIONS[name].__doc__ or "") and help_for_action(name) != entry else None
