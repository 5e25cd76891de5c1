"""What every page is drawn from."""

from dataclasses import dataclass
from functools import cached_property

from whygrade.snapshot import Snapshot


@dataclass(frozen=True)
class Site:
    """`today` is an ISO date, or None in a static export, which cannot know when it is read."""

    snapshot: Snapshot
    today: str | None

    @property
    def live(self) -> bool:
        return self.today is not None

    def outdated(self, after: str) -> bool:
        return self.today is not None and self.today > after

    @cached_property
    def claims(self) -> int:
        return self.snapshot.count()

    @cached_property
    def categories(self) -> list[str]:
        return list(self.snapshot.tally("category"))
