"""What actions declare about their commands and their secrecy."""

from domain.core.actions import ACTIONS, Action
from integrations.discord.all_commands import COMMANDS


def test_every_action_that_can_be_sealed_or_blind_says_that_it_may_be_secret():
    def can_hide(kind):
        return kind.sealed_for is not Action.sealed_for or kind.blind_for is not Action.blind_for

    declared = {name for name, kind in ACTIONS.items() if kind.may_be_secret({"blind": True})}
    assert "file_plot" in declared and declared == {name for name, kind in ACTIONS.items() if can_hide(kind)}


def test_a_check_is_secret_only_if_it_is_blind():
    assert ACTIONS["check"].may_be_secret({"blind": True}) and not ACTIONS["check"].may_be_secret({})


def test_no_two_actions_claim_one_command():
    claimed = {name: vars(kind)["SLASH_COMMAND"] for name, kind in ACTIONS.items() if "SLASH_COMMAND" in vars(kind)}
    assert {"grant_land": "grant-land", "cede": "cede"}.items() <= claimed.items()
    assert {COMMANDS[command].needs: command for command in claimed.values()} == claimed
