"""Doors, trapdoors and fence gates."""

from sandbox.physics.core.block_state import AIR, BlockState
from sandbox.physics.core.geometry import DOWN, UP, Direction
from sandbox.physics.redstone.circuit.behaviour import Behaviour
from sandbox.physics.redstone.circuit.power import is_powered
from sandbox.physics.redstone.circuit.site import WATER_DELAY, Site
from sandbox.physics.redstone.circuit.support import has_full_face
from sandbox.physics.redstone.components.consumers import Consumer
from sandbox.physics.state.level_parts.block_updates import NOTIFY_CLIENTS


class Trapdoor(Consumer):
    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        self.is_iron = self.name.startswith("iron_")
        self.feels_wind = not (self.is_iron or self.powered or state.properties.get("half") == "upper")

    def _swing(self, site: Site, state: BlockState) -> None:
        site.set(state, NOTIFY_CLIENTS)
        if self.holds_water:
            site.schedule_fluid("water", WATER_DELAY)

    def power_changed(self, site: Site, powered: bool) -> None:
        self._swing(site, self.state.with_value("powered", powered).with_value("open", powered))

    def use(self, site: Site) -> None:
        if self.is_iron:
            super().use(site)
        else:
            self._swing(site, self.state.with_value("open", not self.state.flag("open")))

    def blown(self, site: Site) -> None:
        self.use(site)


class FenceGate(Trapdoor):
    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        self.hears_shapes = True

    def reshaped(self, site: Site, side: Direction, neighbour: Behaviour) -> BlockState:
        if side.axis in (1, self.state.facing.axis):
            return self.state
        ends = (neighbour.state, site.next(side.opposite).state)
        return self.state.with_value("in_wall", any("walls" in end.type.tags for end in ends))


class Door(Trapdoor):
    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        self.hears_shapes = True
        self.half = state.properties["half"]
        self.other_half = UP if self.half == "lower" else DOWN

    def neighbour_changed(self, site: Site, sender: Behaviour) -> None:
        powered = is_powered(site) or is_powered(site.next(self.other_half))
        if powered != self.powered and sender.name != self.name:
            self.power_changed(site, powered)

    def reshaped(self, site: Site, side: Direction, neighbour: Behaviour) -> BlockState:
        if side is self.other_half:
            is_whole = isinstance(neighbour, Door) and neighbour.half != self.half
            return neighbour.state.with_value("half", self.half) if is_whole else AIR
        return AIR if side is DOWN and not has_full_face(site.next(DOWN), UP) else self.state
