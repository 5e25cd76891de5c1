"""Asks independent sources at once, while one thread does all the writing."""

import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from queue import Queue
from typing import TypeVar

from tqdm import tqdm

from whygrade.catalog import Entry
from whygrade.collect.report import Report
from whygrade.collect.transport import NotChecked
from whygrade.scoring.problems import BadInput

C = TypeVar("C")
Save = Callable[[], None]
_LOG_EVERY_SECONDS = 10


@dataclass(frozen=True, slots=True)
class Job:
    """`steps` runs in a thread of its own and only fetches. Each step yields how to save its result."""

    source: str
    total: int
    steps: Iterator[Save]


@dataclass(frozen=True, slots=True)
class Partway:
    """A save in the middle of a long step, so that an interruption loses little. It shows `done`."""

    save: Save
    done: str

    def __call__(self) -> None:
        self.save()


def job_per_claim(
    source: str,
    entries: Sequence[Entry],
    connect: Callable[[], AbstractContextManager[C]],
    fetch: Callable[[C, Entry], Save | Iterator[Save]],
    report: Report,
) -> Job:
    """One claim's failure is reported, changes nothing of that claim, and does not stop the next."""

    def guarded(entry: Entry, save: Save) -> None:
        try:
            save()
        except BadInput as error:
            report.unreadable(entry.slug, error)

    def steps() -> Iterator[Save]:
        with connect() as client:
            for entry in entries:
                try:
                    saves = fetch(client, entry)
                    for save in [saves] if callable(saves) else saves:
                        yield save if isinstance(save, Partway) else partial(guarded, entry, save)
                except NotChecked as error:
                    yield partial(report.not_checked, entry.slug, error.service, error.reason)
                except BadInput as error:
                    yield partial(report.unreadable, entry.slug, error)

    return Job(source, len(entries), steps())


class _Progress:
    """A bar in a terminal, an occasional line in a log."""

    def __init__(self, job: Job) -> None:
        self._job, self._done, self._logged = job, 0, time.monotonic()
        self._bar = tqdm(desc=job.source, total=job.total, leave=False, miniters=0, disable=None)

    def advance(self, save: Save) -> None:
        detail = f", {save.done}" if isinstance(save, Partway) else ""
        self._done += not detail
        self._bar.set_postfix_str(detail[2:], refresh=False)
        self._bar.update(not detail)
        due = self._done == self._job.total or time.monotonic() - self._logged > _LOG_EVERY_SECONDS
        if self._bar.disable and due:
            self._logged = time.monotonic()
            print(f"{self._job.source}: step {self._done} of {self._job.total}{detail}", file=sys.stderr)

    def close(self) -> None:
        self._bar.close()


def run_side_by_side(jobs: Sequence[Job], stages: Iterable[Sequence[Job]] = ()) -> None:
    """`stages` run beside the jobs, one after another: the next is drawn when the last has been saved."""
    finished: Queue[tuple[Job, Save | BaseException | None]] = Queue()
    running: dict[Job, _Progress] = {}

    def work(job: Job) -> None:
        try:
            for save in job.steps:
                finished.put((job, save))
            finished.put((job, None))
        except BaseException as error:
            finished.put((job, error))

    def start(new: Sequence[Job]) -> set[Job]:
        for job in (job for job in new if job.total):
            running[job] = _Progress(job)
            # Daemons, so that Ctrl-C need not wait for a reply; they write nothing to the catalog.
            threading.Thread(target=work, args=(job,), daemon=True).start()
        return running.keys() & new

    later, stage = iter(stages), set[Job]()
    try:
        start(jobs)
        while True:
            while not stage and (following := next(later, None)) is not None:
                stage = start(following)
            if not running:
                return
            job, result = finished.get()
            if result is None:
                running.pop(job).close()
                stage.discard(job)
            elif isinstance(result, BaseException):
                raise result
            else:
                result()
                running[job].advance(result)
    finally:
        for progress in running.values():
            progress.close()
