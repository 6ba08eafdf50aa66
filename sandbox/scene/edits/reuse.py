"""An edit leaves most rows of a scene the very same objects, so what was worked out from them can be kept."""

from collections.abc import Callable, Collection
from operator import is_
from typing import Any, Generic, TypeVar

Result = TypeVar("Result")


class Reused(Generic[Result]):
    """A function of objects that never change. It remembers those of its latest call, and no others."""

    def __init__(self, make: Callable[[Any], Result]) -> None:
        self._make = make
        self._latest: tuple[list[Any], list[Result]] = ([], [])  # One value, since a job's thread may call too.

    def of_each(self, sources: Collection[Any]) -> list[Result]:
        """Do not change the list."""
        earlier, results = self._latest
        if len(sources) != len(earlier) or not all(map(is_, sources, earlier)):
            known = dict(zip(map(id, earlier), results, strict=True))
            results = [known[id(each)] if id(each) in known else self._make(each) for each in sources]
            self._latest = list(sources), results
        return results
