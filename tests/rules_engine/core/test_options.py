import pytest

from rules_engine.core import Option, SetupError

TEAMS = Option("teams", list, None, "")


@pytest.mark.parametrize("given", ["a,b,a", "a, b, a", "[a,b,a]", '["a", "b", "a"]', "('a','b','a')", ["a", "b", "a"]])
def test_a_list_is_the_same_however_it_is_typed(given):
    assert TEAMS.read(given) == ["a", "b", "a"]


@pytest.mark.parametrize("given", ["a,,b", "[]", ["a", None]])
def test_a_list_with_a_gap_is_refused(given):
    with pytest.raises(SetupError, match="a list of labels"):
        TEAMS.read(given)
