"""`set_tables`, which was withdrawn in favour of `change_game`. It is kept for the audit of old logs."""

from domain.campaign.game import HouseRules
from domain.campaign.house_rules import RulesAdopted
from domain.core.actions import Ruling, retired
from domain.core.actors import Actor
from domain.core.fields import Line
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.own_rules.replacing import OwnTables


@retired("set_tables", "moderator", engine=2)
class SetTables(Ruling, OwnTables):
    reason: Line = "Our own tables"

    def check(self, state: State, actor: Actor) -> None:
        require(
            self.laid_over(HouseRules.of(state)) != HouseRules.of(state),
            "no_change",
            "Those tables are already in force.",
        )

    def decide(self, scene: Scene) -> None:
        old = HouseRules.of(scene.state)
        new = self.laid_over(old)
        tables = (name for name in OwnTables.model_fields if getattr(old.tables, name) != getattr(new.tables, name))
        changed = [f"{name.replace('_', '-')} table" for name in tables]
        first_age = ["old_age_from"] if old.old_age_from != new.old_age_from else []
        scene.record(RulesAdopted(new, (*changed, *first_age)))
