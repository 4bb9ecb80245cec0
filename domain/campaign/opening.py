"""Opening a campaign, and starting its dice afresh. The ledger supplies the epoch and its commitment."""

from domain.campaign.game import HouseRules, Preset
from domain.campaign.house_rules import RuleChanges, RulesAdopted, amended, check_rules
from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.draws import EpochBegan, RequestCancelled, draws_of
from domain.core.facts import Fact, Telling, fact
from domain.core.fields import Line, Name, Year
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import ONLY, Calendar, State
from domain.dynasty.players import Settled
from domain.tables.fields import make_fields


@fact("campaign_opened")
class CampaignOpened(Fact, frozen=True):
    name: str
    year: int

    def apply(self, state: State) -> None:
        state[Calendar].put(Calendar(ONLY, self.name, self.year, self.year))
        if state.current.engine >= 3:
            state[Settled].put(Settled(ONLY))

    def tell(self) -> Telling:
        return (f"The chronicle of {self.name} begins.",)


@action("open", "host")
class Open(Action):
    """Open a campaign."""

    name: Name
    year: Year
    preset: Preset | None = "living_world"
    """None leaves the game as its file has it."""
    rules: RuleChanges = RuleChanges.blank()
    game: HouseRules | None = None
    """The whole game, so that rebalancing it later changes nothing here. Engine 1 had only the one."""
    epoch: str
    commitment: str

    def rulebook(self, state: State) -> HouseRules:
        return amended(self.game or HouseRules(), self.preset, self.rules, state.engine)

    def check(self, state: State, actor: Actor) -> None:
        message = "A campaign with that address already exists. Choose another address."
        require(not state[Calendar], "campaign_exists", message)
        check_rules(self.rulebook(state))

    def decide(self, scene: Scene) -> None:
        scene.record(CampaignOpened(self.name, self.year))
        scene.record(RulesAdopted(self.rulebook(scene.state)))
        scene.record(EpochBegan(self.epoch, self.commitment, "The campaign opened."))
        make_fields(scene)


@action("begin_epoch", "host")
class BeginEpoch(Action):
    """Abandon the committed secret for a new one, so that revealed secrets never come round again."""

    INTERRUPTS = True

    reason: Line
    epoch: str
    commitment: str

    def decide(self, scene: Scene) -> None:
        draws = draws_of(scene.state)
        if draws.pending:
            scene.record(RequestCancelled(draws.pending.action))
        scene.record(EpochBegan(self.epoch, self.commitment, self.reason, draws.commitment))
