"""The pages that belong to no one subject, with their menu items and panels."""

from api.pages import (
    account,
    acting,
    beacon,
    clock,
    entrance,
    entries,
    files,
    finding_actions,
    first_steps,
    front,
    game,
    housekeeping,
    members,
    moderating,
    months,
    notices,
    owner,
    posts,
    reference,
    rules,
    secrets,
    signing_in,
    webhook,
)
from api.web.page_context import PageContext
from api.web.subjects import MenuItem, Panel, Subject


def _imports(context: PageContext) -> bool:
    return context.has("dynasty") and not context.archived


# These come before the subjects' own menu items and panels.
FIRST = Subject(
    menu=(
        MenuItem("main", "Home", ""),
        MenuItem("main", "Chronicle", "/chronicle"),
        MenuItem("players", "Members and invitations", "/members"),
        MenuItem("setting_up", "Import a roster", "/import", _imports),
        MenuItem("setting_up", "Update the almanac", "/update", _imports),
        MenuItem("setting_up", "The game", "/game"),
        MenuItem("setting_up", "House rules", "/try/set_rules", lambda context: context.may("set_rules")),
        MenuItem("setting_up", "Modules", "/modules"),
    ),
    panels=(
        Panel("headline", "panels/archived.html", housekeeping.archived),
        Panel("my_house", "panels/archived.html", housekeeping.archived),
        Panel("moderate", "panels/archived.html", housekeeping.archived),
        Panel("moderate", "panels/unskilled_rolls.html", game.skills_that_help_nothing),
    ),
)

# These come after them.
LAST = Subject(
    routers=(
        account.router,
        acting.router,
        beacon.router,
        clock.router,
        entrance.router,
        entries.router,
        files.router,
        finding_actions.router,
        front.router,
        game.router,
        housekeeping.router,
        members.router,
        moderating.router,
        notices.router,
        owner.router,
        posts.router,
        reference.router,
        rules.router,
        secrets.router,
        signing_in.router,
        webhook.router,
    ),
    menu=(
        MenuItem("main", "Moderate", "/moderate", lambda context: context.moderates),
        MenuItem("more", "Who did what", "/actions"),
        MenuItem("more", "Rules and odds", "/rules"),
        MenuItem("more", "Changes of access", "/access"),
        MenuItem("keeping", "Downloads", "/downloads"),
        MenuItem("more", "Every action", "/do", lambda context: context.plays and not context.in_the_past),
        MenuItem("keeping", "My account", "/account", lambda context: context.is_member),
        MenuItem("keeping", "My API tokens", "/tokens", lambda context: context.is_member),
        MenuItem("keeping", "News feed (Atom)", "/feed.atom"),
        MenuItem("moderate", "Every action", "/do"),
        MenuItem("moderate", "Sealed fathers and rolls", "/secrets", lambda context: context.has("dynasty")),
        MenuItem("moderate", "Sealed rolls", "/secrets", lambda context: not context.has("dynasty")),
        MenuItem("moderate", "Turns on a schedule", "/clock", lambda context: context.may("advance")),
        MenuItem("posting", "Discord webhook", "/webhook"),
        MenuItem("players", "Storage allowances", "/allowances"),
        MenuItem("posting", "Backup", "/backup"),
    ),
    first_steps=(first_steps.setting_up, first_steps.giving_houses),
    panels=(
        Panel("month", "panels/month.html", months.month),
        Panel("character", "panels/true_father.html", secrets.true_father),
        Panel("headline", "panels/month.html", months.month),
        Panel("headline", "panels/clock.html", clock.countdown),
        Panel("moderate", "panels/clock.html", clock.countdown),
        Panel("report", "panels/copy.html", posts.copy_a_report),
        Panel("roll", "panels/copy.html", posts.copy_a_roll),
        Panel("action", "panels/copy.html", posts.copy_an_action),
        Panel("headline", "panels/beacon.html", beacon.awaited),
        Panel("action", "panels/beacon.html", beacon.awaited_by),
        Panel("banner", "panels/note.html", acting.note),
        Panel("banner", "panels/offers.html", finding_actions.about_this),
    ),
)
