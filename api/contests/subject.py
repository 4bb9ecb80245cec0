"""What the subject `contests` adds to the site."""

from api.contests import pages
from api.web.subjects import MenuItem, Panel, Subject
from domain.contests.fighting import Contest
from domain.contests.rules import ContestRules

SUBJECT = Subject(
    title="Contests",
    group="fighting",
    routers=(pages.router,),
    menu=(MenuItem("fighting", "Contests", "/contests", lambda context: ContestRules.of(context.reader).contests),),
    panels=(
        Panel("character", "contests/to_challenge.html", pages.to_challenge),
        Panel("game_effect", "contests/effect.html", lambda context, rules: rules),
        Panel("game", "contests/in_game.html", pages.contests_in_game),
    ),
    labels={"contest_round": "A round of a contest"},
    links={Contest.KIND: "/contests/{id}"},
    next_steps={"hold_contest": Contest.KIND},
    help="land-and-war#enter-a-contest",
)
