"""Repeaters and comparators."""

from sandbox.physics.core.block_state import AIR, BlockState
from sandbox.physics.core.geometry import COMPASS, DOWN, Direction
from sandbox.physics.gameplay.bodies.inert import Inert
from sandbox.physics.redstone.circuit.behaviour import Behaviour
from sandbox.physics.redstone.circuit.power import input_from
from sandbox.physics.redstone.circuit.site import Site
from sandbox.physics.redstone.circuit.support import has_rim_on_top
from sandbox.physics.state.level_parts.block_updates import NOTIFY_CLIENTS


class Gate(Behaviour):
    """Its `facing` points at its input."""

    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        self.hears_neighbours = self.hears_shapes = self.is_gate = True
        self.powered = state.flag("powered")
        self.rear, self.output = state.facing, state.facing.opposite
        self.flanks = [side for side in COMPASS if side.axis != self.rear.axis]
        self.give_power_ahead(15 * self.powered, self.output)

    def rear_input(self, site: Site) -> int:
        return max(input_from(site, self.rear), site.next(self.rear).behaviour.dust_level)

    def is_favoured(self, site: Site) -> bool:
        ahead = site.next(self.output)
        return ahead.behaviour.is_gate and ahead.state.facing is not self.output

    def check(self, site: Site) -> None:
        """Schedule a tick if the state is wrong."""

    def neighbour_changed(self, site: Site, sender: Behaviour) -> None:
        if not has_rim_on_top(site.next(DOWN)):
            site.destroy()
            site.update_widely(self)
        elif not site.is_in_batch(self.name):
            self.check(site)

    def reshaped(self, site: Site, side: Direction, neighbour: Behaviour) -> BlockState:
        notices = side is DOWN and site.level.rules.gates_lose_support_on_shape_update
        return AIR if notices and not has_rim_on_top(site.next(DOWN)) else self.state

    def placed(self, site: Site, is_new: bool) -> None:
        site.update_output(self.output, self)

    def removed(self, site: Site, is_gone: bool, by_piston: bool) -> None:
        if is_gone and not by_piston:
            site.update_output(self.output, self)


class Repeater(Gate):
    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        self.delay = 2 * state.number("delay")

    def attracts_dust(self, seen_towards: Direction) -> bool:
        return seen_towards.axis == self.rear.axis

    def _is_locked(self, site: Site) -> bool:
        for side in self.flanks:
            beside = site.next(side)
            if beside.behaviour.is_gate and beside.behaviour.strong_power(beside, side.index ^ 1) > 0:
                return True
        return False

    def check(self, site: Site) -> None:
        if self.powered != (self.rear_input(site) > 0) and not self._is_locked(site):
            site.schedule(self.name, self.delay, -3 if self.is_favoured(site) else -2 if self.powered else -1)

    def tick(self, site: Site) -> None:
        has_input = self.rear_input(site) > 0
        if self._is_locked(site) or (self.powered and has_input):
            return
        site.set(self.state.with_value("powered", not self.powered), NOTIFY_CLIENTS)
        if not (self.powered or has_input):
            site.schedule(self.name, self.delay, -2)

    def reshaped(self, site: Site, side: Direction, neighbour: Behaviour) -> BlockState:
        state = super().reshaped(site, side, neighbour)
        return (
            state if state.is_air or side.axis == self.rear.axis else state.with_value("locked", self._is_locked(site))
        )

    def use(self, site: Site) -> None:
        site.set(self.state.with_value("delay", self.state.number("delay") % 4 + 1))


class Comparator(Gate):
    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        self.subtracts = state.properties["mode"] == "subtract"

    def weak_power(self, site: Site, towards: int) -> int:
        return site.level.block_entities.output.get(site.cell, 0) if self.weak[towards] else 0

    def strong_power(self, site: Site, towards: int) -> int:
        return self.weak_power(site, towards)

    def rear_input(self, site: Site) -> int:
        behind = site.next(self.rear)
        if behind.behaviour.has_reading:
            return behind.behaviour.reading(behind)
        signal = super().rear_input(site)
        if signal == 15 or not behind.behaviour.conducts:
            return signal
        beyond = behind.next(self.rear)
        reading = max(beyond.behaviour.reading(beyond) if beyond.behaviour.has_reading else -1, self._frame(beyond))
        return signal if reading < 0 else reading

    def _frame(self, site: Site) -> int:
        """The reading of the one item frame that hangs in a cell and faces away from us, or −1."""
        frames = [entity for entity in site.level.entities.values() if isinstance(entity, Inert)]
        frames = [frame for frame in frames if frame.facing is self.rear and frame.kind.name.endswith("_frame")]
        here = [frame for frame in frames if frame.cell == site.cell]
        return -1 if len(here) != 1 else here[0].rotation % 8 + 1 if here[0].item else 0

    def _side_input(self, site: Site, side: Direction) -> int:
        beside = site.next(side)
        if beside.behaviour.dust_level >= 0:
            return beside.behaviour.dust_level
        return (
            15 if beside.behaviour.name == "redstone_block" else beside.behaviour.strong_power(beside, side.index ^ 1)
        )

    def _result(self, site: Site) -> int:
        rear = self.rear_input(site)
        side = max(self._side_input(site, self.flanks[0]), self._side_input(site, self.flanks[1]))
        return 0 if side > rear else rear - side if self.subtracts else rear

    def check(self, site: Site) -> None:
        result = self._result(site)
        if result != site.level.block_entities.output.get(site.cell, 0) or self.powered != (result > 0):
            site.schedule(self.name, 2, -1 if self.is_favoured(site) else 0)

    def tick(self, site: Site) -> None:
        result, stored = self._result(site), site.level.block_entities.output.get(site.cell, 0)
        site.level.set_output(site.cell, result)
        site.circuit.moment += 1
        if result != stored or not self.subtracts:
            site.set(self.state.with_value("powered", result > 0), NOTIFY_CLIENTS)
            site.update_output(self.output, self)

    def use(self, site: Site) -> None:
        site.set(self.state.with_value("mode", "compare" if self.subtracts else "subtract"), NOTIFY_CLIENTS)
        site.behaviour.tick(site)
