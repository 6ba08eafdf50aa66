"""The one error that bad input raises."""

import errno
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sandbox.text import phrase, tr

_REASONS = {
    errno.ENOENT: phrase("there is no such file or folder"),
    errno.EACCES: phrase("permission is denied"),
    errno.EISDIR: phrase("it is a folder"),
    errno.ENOSPC: phrase("the disk is full"),
}


class SceneError(ValueError):
    """Reads as "file: place: problem fix". Any part but the problem may be empty."""

    def __init__(self, problem: str, file: str = "", place: str = "", fix: str = "") -> None:
        super().__init__(problem, file, place, fix)
        self.problem = problem
        self.file = file
        self.place = place
        self.fix = fix

    @property
    def sentence(self) -> str:
        """The problem and the fix, for a form that is itself the place."""
        gap = "" if self.problem.endswith(("。", "？")) else " "
        return f"{self.problem}{gap}{self.fix}".strip()

    def __str__(self) -> str:
        return ": ".join(filter(None, [self.file, self.place, self.sentence]))


@contextmanager
def in_file(path: Path | str) -> Iterator[None]:
    """Name the file in errors from code that sees only its contents. One that names a file already keeps it."""
    try:
        yield
    except SceneError as error:
        raise SceneError(error.problem, error.file or str(path), error.place, error.fix) from None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A suggestion as a sentence, or nothing if no choice is close."""
    import difflib  # Only a mistake needs it.

    matches = difflib.get_close_matches(word, list(choices), n=1)
    return tr('Did you mean "{name}"?', name=matches[0]) if matches else ""


def system_reason(error: OSError) -> str:
    return tr(_REASONS.get(error.errno or 0, error.strerror or str(error)))
