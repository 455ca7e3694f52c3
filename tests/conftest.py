import pytest
from click.testing import CliRunner
from hypothesis import settings

from eventwise import Analyzer
from eventwise.cli import main

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def neural():
    return Analyzer()


@pytest.fixture(scope="session")
def classic():
    return Analyzer("classic")


@pytest.fixture(scope="session", params=["neural", "classic"])
def analyzer(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def cli():
    """Runs a command in this process, and checks its exit status."""

    def run(*arguments, status=0, **options):
        result = CliRunner().invoke(
            main, list(map(str, arguments)), catch_exceptions=False, **options
        )
        assert result.exit_code == status, result.output
        return result

    return run
