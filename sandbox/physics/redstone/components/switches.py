"""What a player or a projectile switches on: levers, buttons and targets."""

import math

from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.geometry import Box, Direction, Vec3, shifted, with_extent
from sandbox.physics.redstone.circuit.behaviour import Behaviour
from sandbox.physics.redstone.circuit.site import Site
from sandbox.physics.redstone.circuit.support import Attached
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.level_parts.block_updates import KEEP_SHAPES, NOTIFY_CLIENTS


class Switch(Attached):
    """A source that strongly powers the block that holds it."""

    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        self.signal = state.number("power") if "power" in state.properties else 15 * state.flag("powered")
        self.give_power(self.signal, self.support)

    def switch(self, site: Site) -> None:
        site.set(self.state.with_value("powered", not self.signal))
        site.update_around_both(self.support, self)

    def removed(self, site: Site, is_gone: bool, by_piston: bool) -> None:
        if is_gone and self.signal and not by_piston:
            site.update_around_both(self.support, self)


class Lever(Switch):
    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        self.feels_wind = True

    def use(self, site: Site) -> None:
        self.switch(site)

    def blown(self, site: Site) -> None:
        self.use(site)


class Button(Lever):
    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        self.is_wooden = not self.name.endswith("stone_button")
        self.duration = 30 if self.is_wooden else 20
        narrow_axis = state.facing.axis if self.support.axis == 1 else 1
        thickness = 0.0625 if self.signal else 0.125
        low = 0.0 if self.support.sign < 0 else 1.0 - thickness
        pad = with_extent((0.3125, 0.3125, 0.3125, 0.6875, 0.6875, 0.6875), narrow_axis, 0.375, 0.625)
        self.box = with_extent(pad, self.support.axis, low, low + thickness)

    def use(self, site: Site) -> None:
        if not self.signal:
            self.switch(site)
            site.schedule(self.name, self.duration)

    def _holds_an_arrow(self, site: Site) -> bool:
        x, y, z = site.cell
        return self.is_wooden and any(
            entity.kind.traits.sticks for entity in site.level.entities_in(shifted(self.box, x, y, z))
        )

    def tick(self, site: Site) -> None:
        if self.signal and self._holds_an_arrow(site):
            site.schedule(self.name, self.duration)
        elif self.signal:
            self.switch(site)

    def is_triggered_by(self, site: Site, entity: Entity, start: Box, end: Box) -> bool:
        return not self.signal and self._holds_an_arrow(site)

    def trigger(self, site: Site, entity: Entity) -> None:
        self.use(site)


class Target(Behaviour):
    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        self.signal = state.number("power")
        self.give_power(self.signal)

    def hit(self, site: Site, projectile: Entity, face: Direction, point: Vec3) -> None:
        if site.is_pending(self.name):
            return
        offset = max(abs(point[axis] - math.floor(point[axis]) - 0.5) for axis in range(3) if axis != face.axis)
        site.set(self.state.with_value("power", max(1, math.ceil(15.0 * ((0.5 - offset) / 0.5)))))
        site.schedule(self.name, 20 if projectile.kind.traits.sticks else 8)

    def tick(self, site: Site) -> None:
        site.set(self.state.with_value("power", 0))

    def placed(self, site: Site, is_new: bool) -> None:
        if is_new and not site.is_pending(self.name):
            site.set(self.state.with_value("power", 0), NOTIFY_CLIENTS | KEEP_SHAPES)


class SteadySource(Behaviour):
    """A redstone block, or a source whose own workings are not simulated and which keeps the level that it has."""

    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        is_on = self.name == "redstone_block" or state.flag("powered")
        self.give_power(state.number("power") if "power" in state.properties else 15 * is_on)
