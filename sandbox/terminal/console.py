"""What the commands print besides their results: errors, warnings and the progress bar."""

import io
import os
import sys
import time
from collections.abc import Generator, Iterable
from typing import Final, Self, TypeVar

from sandbox.text import tr

Result = TypeVar("Result")
INTERRUPTED = 130  # As a shell reports a program that Ctrl+C has ended.


def prepare_console() -> None:
    """Redirected output is UTF-8 on every platform. No character may crash a terminal, nor may the lack of one."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def print_error(message: str) -> None:
    print(tr("error: {message}", message=message), file=sys.stderr)


def print_warnings(messages: Iterable[str]) -> None:
    for message in messages:
        print(tr("warning: {message}", message=message), file=sys.stderr)


class Progress:
    """A bar on standard error that appears once a job has taken a moment. In a log it is a line now and then.

    with Progress(tr("Rendering"), frames) as progress:
        progress.update(done)
    """

    _WIDTH: Final = 24

    def __init__(self, label: str, total: int) -> None:
        self.label = label
        self.total = total
        self._terminal = sys.stderr.isatty()
        self._started = time.monotonic()
        self._due = self._started + (0.5 if self._terminal else 5.0)
        self._drawn = 0
        self.has_appeared = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def update(self, done: int, total: int | None = None) -> None:
        self.total = self.total if total is None else total
        now = time.monotonic()
        if now < self._due:
            return
        self._due = now + (0.1 if self._terminal else 5.0)
        share = min(done / max(self.total, 1), 1.0)
        text = f"{self.label} [{'#' * int(share * self._WIDTH):-<{self._WIDTH}}] {done:,}/{self.total:,}"
        if share:
            text += "  " + tr("{seconds} s left", seconds=round((now - self._started) * (1.0 - share) / share))
        self.clear()
        self.has_appeared = True
        print(text, end="" if self._terminal else "\n", file=sys.stderr, flush=True)
        # No character takes more columns than it takes bytes.
        self._drawn = len(text.encode()) if self._terminal else 0

    def report(self, share: float) -> None:
        self.update(int(share * self.total))

    def clear(self) -> None:
        """Call before printing anything else."""
        if self._drawn:
            print(f"\r{' ' * self._drawn}\r", end="", file=sys.stderr, flush=True)
            self._drawn = 0


def finished(label: str, work: Generator[float, None, Result]) -> Result:
    """The result of work that yields its share done, with a progress bar."""
    with Progress(label, 100) as progress:
        while True:
            try:
                progress.report(next(work))
            except StopIteration as end:
                result: Result = end.value
                return result
