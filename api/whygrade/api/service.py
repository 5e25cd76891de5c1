"""One snapshot, with all that is derived from it. A request uses one Service from start to end."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import lru_cache, partial
from itertools import islice
from time import time
from typing import TypeVar
from urllib.parse import unquote

from whygrade.api import pages
from whygrade.api.formats.summary import Summary, summarise
from whygrade.api.urls import Urls
from whygrade.records.shape import Notice
from whygrade.search.finder import Finder
from whygrade.snapshot import Snapshot
from whygrade.widget.badge_data import Badge, badge

T = TypeVar("T")
_SECONDS_A_DAY = 86_400
_BADGES_KEPT = 4096


@lru_cache(maxsize=1)
def _date(day: int) -> str:
    return datetime.fromtimestamp(day * _SECONDS_A_DAY, UTC).date().isoformat()


def batches(items: Iterator[T], size: int = 200) -> Iterator[list[T]]:
    while batch := list(islice(items, size)):
        yield batch


def _badge(snapshot: Snapshot, asked: str, lang: str) -> Badge | None:
    slug = snapshot.redirect(asked) or asked
    if (record := snapshot.parsed(slug)) is None:
        return None
    subject = record.subject
    moves = (change.date for change in snapshot.changes(slug) if change.kind != "renamed")
    newest, earlier = next(moves, None), next(moves, None)
    verdict = subject.status if isinstance(subject, Notice) else record.assessment()
    assert verdict is not None
    changed = newest if earlier else None  # the first entry is the publication, not a change
    return badge(slug, record.claim(), verdict, lang, changed=changed, outdated_after=subject.outdated_after)


class Service:
    def __init__(self, snapshot: Snapshot, *, live: bool) -> None:
        self.snapshot = snapshot
        self.live = live
        self.urls = Urls(snapshot.site.base_url)
        self.base_path = unquote(self.urls.local.root)
        self.finder = Finder(snapshot.db)
        self.badge = lru_cache(maxsize=_BADGES_KEPT)(partial(_badge, snapshot))
        self._site = pages.Site(snapshot, self.today)

    @property
    def today(self) -> str | None:
        """None in a static export, whose files cannot know the day on which they are read."""
        return _date(int(time() // _SECONDS_A_DAY)) if self.live else None

    @property
    def site(self) -> pages.Site:
        if self._site.today != self.today:
            self._site = pages.Site(self.snapshot, self.today)
        return self._site

    def summary(self, slug: str) -> Summary | None:
        listing = self.snapshot.listing(slug)
        return None if listing is None else summarise(listing, self.snapshot.site, self.today)

    def summaries(self) -> Iterator[Summary]:
        return (summarise(listing, self.snapshot.site, self.today) for listing in self.snapshot.listings())
