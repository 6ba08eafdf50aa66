"""An edit leaves most rows of a scene the very same objects, so what was worked out from them can be kept."""

from collections.abc import Callable, Collection
from operator import is_
from typing import Any, Generic, TypeVar

Result = TypeVar("Result")


class Reused(Generic[Result]):
    """A function of objects that never change. It remembers those of its latest call, and no others."""

    def __init__(self, make: Callable[[Any], Result]) -> None:
        self._make = make
        self._sources: list[Any] = []
        self._results: list[Result] = []

    def of_each(self, sources: Collection[Any]) -> list[Result]:
        """Do not change the list."""
        if len(sources) != len(self._sources) or not all(map(is_, sources, self._sources)):
            known = dict(zip(map(id, self._sources), self._results, strict=True))
            self._results = [known[id(each)] if id(each) in known else self._make(each) for each in sources]
            self._sources = list(sources)
        return self._results
