"""Ending a yearly table that a campaign was given before named tables took their place."""

from typing import Annotated

from domain.core.actions import Ruling, action
from domain.core.fields import Ref
from domain.core.scene import Scene
from domain.yearly_tables.tables import YearlyTable, YearlyTableEnded


@action("end_yearly_table", "moderator")
class EndYearlyTable(Ruling):
    """Stop rolling a yearly table that was set before named tables took their place."""

    table: Annotated[int, Ref("yearly_table")]

    def decide(self, scene: Scene) -> None:
        scene.record(YearlyTableEnded(self.table, scene.state[YearlyTable][self.table].title))
