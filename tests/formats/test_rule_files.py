import pytest

from domain.core.refusals import Refused
from formats.rule_files import read_tables


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('[birth]\nname = "birth"', "birth: Head each birth table [[birth]], with double brackets"),
        ("[[old_age]]\nsides = 6", "old_age: Head this table [old_age], with single brackets"),
        ("[childhood]\nbands = { from_age = 0 }", "needs square brackets: bands = [{"),
        ('[[birth]]\nrows = [{ effects = "twins" }]', 'needs square brackets: effects = ["twins"]'),
        ("[[birth]]\nrows = [[1, 6]]", "birth 1, row 1: This needs named values in braces"),
    ],
)
def test_the_wrong_brackets_are_named_as_the_cause(content, cause):
    with pytest.raises(Refused) as caught:
        read_tables(content.encode())
    assert cause in str(caught.value)
