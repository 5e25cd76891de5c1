"""From an empty catalog to a retraction that changes a published grade. The trials are made up."""

import pytest

from tests.support.fictional_pubmed import article_xml, serve_pubmed
from whygrade.snapshot import Snapshot

pytestmark = pytest.mark.usefixtures("nothing_found")
ABSTRACT = "Fever occurred in {} of 1000 in the fictamine group and 300 of 1000 in the placebo group."
JUSTIFICATION = "One of the made-up trials has been retracted, and those that remain no longer support the earlier letter."


@pytest.fixture
def succeed(whygrade):
    def run(*arguments):
        result = whygrade(*arguments)
        assert result.status == 0, result
        return result

    return run
