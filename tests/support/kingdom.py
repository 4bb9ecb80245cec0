"""A king and two lords, each with a family, played by members 1 to 3."""

from domain.titles.titles import Title, tenures_of
from tests.support.game import Game, player
from tests.support.group_rolls import fever, roll_over
from tests.support.tellings import told_by

ANN, BO, CY = player(1), player(2), player(3)
CROWN = 1


class Kingdom(Game):
    def __init__(self, passes="seat", **rules):
        super().__init__(preset="as_written", **rules)
        self.king = self.person("Aldric", age=50, dynasty="Vane", player=1)
        self.prince = self.person("Aldric", age=25, father=self.king, dynasty="Vane", player=1)
        self.princess = self.person("Maud", "F", age=14, father=self.king, dynasty="Vane", player=1)
        self.duke = self.person("Bram", age=45, dynasty="Holt", player=2)
        self.squire = self.person("Piers", age=13, father=self.duke, dynasty="Holt", player=2)
        self.baron = self.person("Cole", age=40, dynasty="Marsh", player=3)
        self.vane, self.holt, self.marsh = (self.house(name).id for name in ("Vane", "Holt", "Marsh"))
        self.act("declare_state", name="The Isles")
        for name, holder in (("Crownland", self.king), ("Holtwood", self.duke), ("Fen", self.baron)):
            self.act("create_territory", name=name, holder=holder, yearly_yield=1_000)
        crown = {"holder": self.king, "passes": passes, "territories": [1]}
        self.act("create_title", name="King of the Isles", rank="king", **crown)

    def holder(self, title=CROWN):
        return self.state[Title][title].holder

    def tenures(self, title=CROWN):
        return [(tenure.holder, tenure.how, tenure.ended_by) for tenure in tenures_of(self.state, title)]

    def kill(self, *ids):
        return roll_over(self, fever(), characters=ids)

    def told(self, events):
        """The chronicle's lines, with plain names."""

        def worded(word):
            return word if isinstance(word, str) else self.state.tables[word.kind][word.id].title

        return ["".join(map(worded, line)) for event in events if (line := told_by(event.fact))]
