"""An editor's plain files, read into the core's claims."""

from whygrade.catalog.entry import Entry
from whygrade.catalog.reader import Catalog, open_catalog, open_claim
from whygrade.catalog.reviews import Review
from whygrade.catalog.settings import Settings
from whygrade.catalog.survey import Survey

__all__ = ["Catalog", "Entry", "Review", "Settings", "Survey", "open_catalog", "open_claim"]
