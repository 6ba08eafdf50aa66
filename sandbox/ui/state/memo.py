"""For what is asked for in every frame, and is too slow to make in each."""

from collections.abc import Callable
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Memo(Generic[Value]):
    """Keeps one value for as long as its key stays equal. The key holds all that the value depends on."""

    _kept: tuple[object, Value] | None = None

    @property
    def latest(self) -> Value | None:
        return self._kept[1] if self._kept else None

    def get(self, key: object, make: Callable[[], Value]) -> Value:
        if self._kept is None or self._kept[0] != key:
            self._kept = key, make()
        return self._kept[1]
