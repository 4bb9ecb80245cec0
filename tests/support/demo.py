"""The demo, for tests that need every subject in one campaign."""

from cli.demo.expedition import walk_the_violet_flower
from cli.demo.playing import stage_demo
from cli.demo.staging import Stage


def stage_every_subject(application):
    """The dynasty demo with the expedition played in it too. It returns the moderator's id."""
    moderator, stage = stage_demo(application), Stage(application)
    stage.act("set_rules", rules={"violet_flower": True}, reason="An expedition sets out.")
    walk_the_violet_flower(stage)
    stage.catch_up()
    return moderator
