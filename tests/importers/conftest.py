import json

import pytest

from whygrade.cli.main import main


@pytest.fixture
def command(capsys):
    """Runs whygrade, checks its exit status, and gives its JSON, or else all that it printed."""

    def run(*arguments, status=0):
        found = main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        assert found == status, printed.err
        return json.loads(printed.out) if "--json" in arguments else printed.out + printed.err

    return run
