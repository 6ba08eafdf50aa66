"""The entities of a level: in ticking order, and by 16-block section so that a search costs only what is near."""

from functools import lru_cache
from math import floor
from typing import Any, Final

from sandbox.physics.core.geometry import Box, Cell, Vec3
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.part import Facts, Outlook, Part

_PUBLIC_NAMES: Final = {"x": "pos.x", "y": "pos.y", "z": "pos.z", "vx": "vel.x", "vy": "vel.y", "vz": "vel.z"}
_FEW: Final = 24
_FEW_SECTIONS: Final = 27


def section_of(x: float, y: float, z: float) -> Cell:
    return (floor(x) >> 4, floor(y) >> 4, floor(z) >> 4)


def _game_order(section: Cell) -> Cell:
    # The game packs a section into one long, in which negative z and y sort after the others.
    return (section[0], section[2] & 0x3FFFFF, section[1] & 0xFFFFF)


@lru_cache(maxsize=4096)
def _sections_between(x0: int, y0: int, z0: int, x1: int, y1: int, z1: int) -> list[Cell]:
    keys = [(x, y, z) for x in range(x0, x1 + 1) for y in range(y0, y1 + 1) for z in range(z0, z1 + 1)]
    return sorted(keys, key=_game_order)


def _gather(entities: dict[str, Entity], box: Box, besides: Entity | None, found: list[Entity]) -> None:
    x0, y0, z0, x1, y1, z1 = box
    for entity in entities.values():
        b = entity.box
        if b[0] < x1 and b[3] > x0 and b[2] < z1 and b[5] > z0 and b[1] < y1 and b[4] > y0 and entity is not besides:
            found.append(entity)


class Population(Part):
    def __init__(self) -> None:
        self.by_id: dict[str, Entity] = {}  # In ticking order.
        self.sections: dict[Cell, dict[str, Entity]] = {}  # Each in order of arrival. Inert entities are in none.
        self.solid = 0  # How many are boats or shulkers.

    def copy(self) -> "Population":
        twin = Population()
        twin.by_id = {name: entity.copy() for name, entity in self.by_id.items()}
        twin.sections = {key: {name: twin.by_id[name] for name in held} for key, held in self.sections.items()}
        twin.solid = self.solid
        return twin

    def size(self) -> int:
        return 2_500 * len(self.by_id)

    def facts(self, outlook: Outlook, like: Part) -> Facts:
        assert isinstance(like, Population)
        facts: Facts = {}
        for name, entity in self.by_id.items():
            state, other = entity.state(outlook), like.by_id.get(name)
            facts[name, "exists"] = True
            if other is not None and repr(list(state.values())) != repr(list(other.state(outlook).values())):
                for field, value in state.items():
                    if isinstance(value, Vec3):
                        facts.update({(name, f"{field}.{axis}"): value[index] for index, axis in enumerate("xyz")})
                    else:
                        facts[name, _PUBLIC_NAMES.get(field, field)] = value
        facts.update({(name, "exists"): False for name in like.by_id if name not in self.by_id})
        facts[None, "entity_order"] = self._orders()
        return facts

    def digest(self, outlook: Outlook, start: Part) -> bytes:
        states = [list(entity.state(outlook).values()) for entity in self.by_id.values()]
        return repr((states, self._orders())).encode()

    def _orders(self) -> list[Any]:
        return [list(self.by_id), *sorted([list(held) for held in self.sections.values() if len(held) > 1])]

    def add(self, entity: Entity) -> None:
        self.by_id[entity.id] = entity
        self.solid += entity.solid
        if entity.activity != "inert":
            self._enter_section(entity)

    def remove(self, entity: Entity) -> None:
        del self.by_id[entity.id]
        self.solid -= entity.solid
        self._leave_section(entity)

    def send_to_back(self, entity: Entity) -> None:
        self.by_id[entity.id] = self.by_id.pop(entity.id)

    def change_section(self, entity: Entity) -> None:
        self._leave_section(entity)
        self._enter_section(entity)

    def _enter_section(self, entity: Entity) -> None:
        section = entity.section = section_of(entity.x, entity.y, entity.z)
        self.sections.setdefault(section, {})[entity.id] = entity

    def _leave_section(self, entity: Entity) -> None:
        section = entity.section
        if section is not None:
            del self.sections[section][entity.id]
            if not self.sections[section]:
                del self.sections[section]
            entity.section = None

    def overlapping(self, box: Box, besides: Entity | None) -> list[Entity]:
        found: list[Entity] = []
        if len(self.by_id) == 1 and besides is not None and self.by_id.get(besides.id) is besides:
            return found
        if len(self.by_id) <= _FEW:  # Most searches find nothing, and then the sections do not matter.
            _gather(self.by_id, box, besides, found)
            if not found:
                return found
            found = []
        for key in self._sections_near(box):
            if key in self.sections:
                _gather(self.sections[key], box, besides, found)
        return found

    def _sections_near(self, box: Box) -> list[Cell]:
        """In the game's order. Some may be empty."""
        # Like the game, allow for boxes that reach 2 sideways and 4 up from their position.
        x0, y0, z0 = floor(box[0] - 2.0) >> 4, floor(box[1] - 4.0) >> 4, floor(box[2] - 2.0) >> 4
        x1, y1, z1 = floor(box[3] + 2.0) >> 4, floor(box[4] + 0.2) >> 4, floor(box[5] + 2.0) >> 4
        if (x1 - x0 + 1) * (y1 - y0 + 1) * (z1 - z0 + 1) <= _FEW_SECTIONS:
            return _sections_between(x0, y0, z0, x1, y1, z1)
        return self._occupied_between(x0, y0, z0, x1, y1, z1)

    def _occupied_between(self, x0: int, y0: int, z0: int, x1: int, y1: int, z1: int) -> list[Cell]:
        keys = [key for key in self.sections if x0 <= key[0] <= x1 and y0 <= key[1] <= y1 and z0 <= key[2] <= z1]
        return sorted(keys, key=_game_order)
