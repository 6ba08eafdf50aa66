"""A level's circuit as a whole, with the links that pistons make by moving blocks."""

from typing import Final, NamedTuple

from sandbox.analysis.world_view import WorldView
from sandbox.features.redstone.why.feeds import Feed, Port, direct_feeds, is_passive, level_given, ports_of, through
from sandbox.physics.core.block_state import AIR, BlockState, block_state
from sandbox.physics.core.geometry import DIRECTIONS, UP, Cell
from sandbox.physics.core.rules import Rules
from sandbox.physics.gameplay.families import create_entity
from sandbox.physics.gameplay.pistons.resolver import Structure
from sandbox.physics.redstone.catalogue import behaviour_of
from sandbox.physics.redstone.circuit.queues import Memory
from sandbox.physics.redstone.circuit.site import Circuit, Site
from sandbox.physics.state.level import Level
from sandbox.physics.state.level_parts.block_store import BlockStore
from sandbox.physics.state.world import World

_MOST_OBSTACLES: Final = 3


class Arrival(NamedTuple):
    """A block that a piston's next stroke would bring into a cell."""

    piston: Cell
    state: BlockState
    origin: Cell


def _bare_level(rules: Rules, blocks: BlockStore, dimension: str) -> Level:
    level = World(rules, 0, create_entity, dimension, False).home
    level.blocks = blocks
    return level


def level_of(view: WorldView) -> Level:
    """Its blocks alone, for asking about power in the middle of a tick."""
    level = _bare_level(view.rules, view.blocks, view.dimension)
    for name, table in level.block_entities.tables().items():
        table.update(view.tables.get(name, {}))
    return level


class Wiring:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.site = Circuit(level, Memory(), behaviour_of).site
        self._arrivals: dict[Cell, list[Arrival]] = {}
        self._searched: set[Cell] = set()

    def feeds(self, site: Site) -> list[Feed]:
        if is_passive(site.state):
            movers = [*self.movers(site.cell), *(arrival.piston for arrival in self.arrivals(site.cell))]
            return [Feed(self.site(piston), Port(site, UP), is_push=True) for piston in movers]
        found = list(direct_feeds(site))
        watched = [Port(site.next(site.state.facing), UP)] if site.state.name == "observer" else []
        for port in ports_of(site) + watched:
            for piston, carried, _ in self.arrivals(port.giver.cell):
                behind = list(through(site, port)) if carried.conducts and not port.giver.behaviour.conducts else []
                if piston != site.cell and (level_given(carried) or carried.name == "observer" or behind or watched):
                    found += [Feed(self.site(piston), port, is_push=True), *behind]
        return found

    def movers(self, cell: Cell) -> list[Cell]:
        """The pistons whose next stroke would move the block in a cell."""
        arrivals = (arrival for side in DIRECTIONS for arrival in self.arrivals(side.step(cell)))
        return [arrival.piston for arrival in arrivals if arrival.origin == cell != arrival.piston]

    def structure(self, piston: Cell) -> tuple[Structure, bool]:
        """That of its next stroke, and whether it can move."""
        state = self.level.blocks.at(piston)
        structure = Structure(self.level, piston, state.facing, not state.flag("extended"))
        return structure, structure.resolve()

    def meant_structure(self, piston: Cell) -> Structure:
        """What it would move if the first few blocks in its way were not there."""
        structure, can_move = self.structure(piston)
        for _ in range(_MOST_OBSTACLES):
            if can_move or structure.obstacle is None or not structure.moved:
                break
            level = _bare_level(self.level.rules, structure.blocks.copy(), self.level.dimension)
            level.blocks.put(structure.obstacle, AIR)
            structure = Structure(level, piston, structure.facing, structure.extending)
            can_move = structure.resolve()
        return structure

    def arrivals(self, cell: Cell) -> list[Arrival]:
        """No piston reaches farther than the next section."""
        blocks = self.level.blocks
        low, high = (cell[0] - 14, cell[1] - 14, cell[2] - 14), (cell[0] + 14, cell[1] + 14, cell[2] + 14)
        for x, y, z in set(blocks.sections_in(low, high)) - self._searched:
            self._searched.add((x, y, z))
            for *place, state in blocks.find((16 * x, 16 * y, 16 * z), (16 * x + 15, 16 * y + 15, 16 * z + 15)):
                if state.name == "sticky_piston" or (state.name == "piston" and not state.flag("extended")):
                    structure = self.meant_structure((place[0], place[1], place[2]))
                    piston = structure.piston
                    head = Arrival(piston, block_state("piston_head"), piston)
                    self._arrivals.setdefault(structure.facing.step(piston), []).append(head)
                    for moved in structure.moved:
                        arrival = Arrival(piston, blocks.at(moved), moved)
                        self._arrivals.setdefault(structure.motion.step(moved), []).append(arrival)
        return sorted(self._arrivals.get(cell, []), key=lambda arrival: arrival.piston)
