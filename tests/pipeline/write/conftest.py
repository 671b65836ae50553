import pytest

from tests.helpers import contents, run


@pytest.fixture
def refused():
    """Runs a command that must be refused and change no file. Gives its first error."""

    def refused(*arguments, code="cannot-write"):
        before, result = contents("."), run(*arguments, "--json")
        assert result.status == 1, result.out
        assert contents(".") == before
        return result.found(code, "error")[0]

    return refused
