"""Long work, done in slices between frames so that the window stays responsive.

A job is a generator. It yields its progress, from 0 to 1 or None, every few milliseconds. Cancelling closes
it, so `finally` and `with` blocks clean up.
"""

import threading
import time
from collections.abc import Callable, Generator
from concurrent.futures import Future, wait
from typing import Final, NamedTuple, TypeVar

Result = TypeVar("Result")
AT_ONCE_SECONDS = 0.08  # Work that takes no longer is done before the next frame, and shows no progress.
SLICE_SECONDS = 0.025


class Waiting(NamedTuple):
    """Progress of work that goes on elsewhere: there is nothing to do until the next frame."""

    progress: float | None = None


Steps = Generator[float | Waiting | None, None, Result]


class Job:
    def __init__(self, label: str, steps: Steps[object], quiet: bool = False) -> None:
        self.label = label
        self.quiet = quiet  # Its owner shows its progress.
        self.progress: float | None = None
        self.running = True
        self.started = time.monotonic()
        self._steps = steps

    def work(self, seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        try:
            for report in self._steps:
                self.progress = report.progress if isinstance(report, Waiting) else report
                if not self.running or isinstance(report, Waiting) or time.perf_counter() >= deadline:
                    break
            else:
                self.running = False
        except BaseException:
            self.running = False
            raise
        if not self.running:
            self._steps.close()

    def cancel(self) -> None:
        self.running = False
        if not getattr(self._steps, "gi_running", False):
            self._steps.close()


NO_JOB: Final = Job("", (None for _ in ()))  # For a place that holds one at a time, until its first.
NO_JOB.cancel()


class Cancelled(Exception):
    """Raised inside a thread whose job was cancelled, when it next reports progress."""


def in_thread(function: Callable[[Callable[[float], None]], Result]) -> Steps[Result]:
    """For work that cannot yield: `result = yield from in_thread(lambda report: …)`. It must not touch the state."""
    outcome: Future[Result] = Future()
    abandoned = threading.Event()
    progress: float | None = None

    def report(fraction: float) -> None:
        nonlocal progress
        progress = fraction
        if abandoned.is_set():
            raise Cancelled

    def run() -> None:
        try:
            outcome.set_result(function(report))
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    try:
        while not wait([outcome], timeout=0.02).done:
            yield Waiting(progress)
    finally:
        abandoned.set()
    return outcome.result()
