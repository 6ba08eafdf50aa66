"""A part of a world's state. Keyframes, sweeps and comparisons know the state only through these methods."""

from collections.abc import Callable
from typing import Any, Final, NamedTuple, Self

from sandbox.physics.core.geometry import Cell

Subject = str | Cell | None  # An entity's id, or a block's cell.
Facts = dict[tuple[Subject, str], Any]  # Each value by what it is about, and by its name.


_CONTAINERS: Final = frozenset([dict, list, set])
_names: Final[dict[type, list[str]]] = {}


class Outlook(NamedTuple):
    """What the rest of a run may depend on. State that cannot matter under it is left out of the facts."""

    now: int  # Times count from here, so that runs can be alike at different game times.
    acted_on: bool = True  # An action may yet set an age, or attack.
    chance: bool = True  # The generators count.


class Difference(NamedTuple):
    subject: Subject
    field: str
    first: Any
    second: Any


def attributes_of(holder: Any) -> dict[str, Any]:
    """As `vars`, which compiled classes lack. Do not change the result."""
    attributes: dict[str, Any] = holder.__getstate__() or {}
    return attributes


def names_in(kind: type, blank: Callable[[], object]) -> list[str]:
    """The attributes of a class, as those of a spare object.

    Once an object has been asked for them all, Python keeps them in a dict, and every later use of it is slower.
    """
    if kind not in _names:
        _names[kind] = list(attributes_of(blank()))
    return _names[kind]


class Part:
    """Every attribute is copied, digested and compared unless a subclass says otherwise, so none can be forgotten.

    An attribute is immutable, another part, or a dict, list or set of immutable values that starts empty.
    Ask between ticks.
    """

    def attributes(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names_in(type(self), type(self))}

    def copy(self) -> Self:
        twin = type(self)()
        for name in names_in(type(self), type(self)):
            value = getattr(self, name)
            if type(value) in _CONTAINERS:
                if value:  # The twin has an empty one already.
                    setattr(twin, name, value.copy())
            else:
                setattr(twin, name, value.copy() if isinstance(value, Part) else value)
        return twin

    def size(self) -> int:
        """Roughly the bytes that keeping a copy costs."""
        values = self.attributes().values()
        entries = sum([len(value) for value in values if isinstance(value, (dict, list, set))])
        return 400 + 60 * entries + sum([value.size() for value in values if isinstance(value, Part)])

    def facts(self, outlook: Outlook, like: "Part") -> Facts:
        """All that decides later ticks. To save time, what is the same in `like` may be left out."""
        return self.attribute_facts(())

    def attribute_facts(self, besides: tuple[str, ...]) -> Facts:
        """For a subclass that tells some attributes in its own way, or that can work them out from the rest."""
        return {
            (None, name): sorted(value) if isinstance(value, (set, frozenset)) else value
            for name, value in self.attributes().items()
            if value and name not in besides
        }

    def digest(self, outlook: Outlook, start: "Part") -> bytes:
        """Equal for two parts that came from `start` and will go on alike. Unlike `==`, `repr` tells 0.0 from −0.0."""
        return repr(self.facts(outlook, start)).encode()

    def compare(self, other: "Part", outlook: Outlook) -> list[Difference]:
        mine, theirs = self.facts(outlook, other), other.facts(outlook, self)
        pairs = [Difference(key[0], key[1], mine.get(key), theirs.get(key)) for key in mine | theirs]
        return [pair for pair in pairs if repr(pair.first) != repr(pair.second)]
