"""A line that names an action uses the label that its form has."""

from domain.core.action_labels import label_of
from domain.core.orders import Ruled


def test_a_ruling_names_its_action_by_its_label():
    assert Ruled(1, "import_position", "Moving in").tell() == ("The host", " ruled (import a file): “Moving in”")


def test_an_action_that_no_longer_exists_goes_by_its_name():
    assert label_of("hold_feast") == "Hold feast"
