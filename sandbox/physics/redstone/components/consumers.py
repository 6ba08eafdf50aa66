"""Blocks that simply follow power: lamps, bulbs, note blocks, bells and TNT."""

from typing import Final

from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.geometry import DOWN, UP, Direction
from sandbox.physics.gameplay.explosions.explosion import prime_tnt
from sandbox.physics.redstone.circuit.behaviour import Behaviour
from sandbox.physics.redstone.circuit.power import is_powered
from sandbox.physics.redstone.circuit.site import Site
from sandbox.physics.redstone.circuit.support import has_full_face
from sandbox.physics.state.level_parts.block_updates import NOTIFY_CLIENTS

_HEAD_SOUNDS: Final = ("zombie", "skeleton", "creeper", "dragon", "wither_skeleton", "piglin", "custom_head")


class Consumer(Behaviour):
    """It acts when its power differs from what its state remembers."""

    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        self.hears_neighbours = True
        self.powered = state.flag("powered")

    def neighbour_changed(self, site: Site, sender: Behaviour) -> None:
        if is_powered(site) != self.powered:
            self.power_changed(site, not self.powered)

    def power_changed(self, site: Site, powered: bool) -> None:
        site.level.warn("How {block} answers to power is not simulated.", block=self.name)


class Lamp(Consumer):
    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        self.powered = state.flag("lit")

    def power_changed(self, site: Site, powered: bool) -> None:
        if powered:
            site.set(self.state.with_value("lit", True), NOTIFY_CLIENTS)
        else:
            site.schedule(self.name, 4)

    def tick(self, site: Site) -> None:
        if not is_powered(site):
            site.set(self.state.with_value("lit", False), NOTIFY_CLIENTS)


class Bulb(Consumer):
    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        self.has_reading = True

    def power_changed(self, site: Site, powered: bool) -> None:
        site.set(self.state.with_value("powered", powered).with_value("lit", self.state.flag("lit") != powered))

    def placed(self, site: Site, is_new: bool) -> None:
        if is_new:
            self.neighbour_changed(site, self)

    def reading(self, site: Site) -> int:
        return 15 * self.state.flag("lit")


class NoteBlock(Consumer):
    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        self.hears_shapes = True

    def _play(self, site: Site) -> None:
        if site.next(UP).state.is_air or self.state.properties["instrument"] in _HEAD_SOUNDS:
            site.queue_event(self.state, 0)

    def power_changed(self, site: Site, powered: bool) -> None:
        if powered:
            self._play(site)
        site.set(self.state.with_value("powered", powered))

    def use(self, site: Site) -> None:
        site.set(self.state.with_value("note", (self.state.number("note") + 1) % 25))
        self._play(site)

    def reshaped(self, site: Site, side: Direction, neighbour: Behaviour) -> BlockState:
        if side.axis != 1:
            return self.state
        above, below = site.next(UP).state.type.instrument, site.next(DOWN).state.type.instrument
        if below in _HEAD_SOUNDS or (below.startswith("trumpet") and not site.level.rules.copper_plays_trumpet):
            below = "harp"
        return self.state.with_value("instrument", above if above in _HEAD_SOUNDS else below)


class Bell(Consumer):
    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        self.feels_wind = self.hears_shapes = True

    def reshaped(self, site: Site, side: Direction, neighbour: Behaviour) -> BlockState:
        """On a wall it takes hold of a second one, or lets go of it."""
        attachment, facing = self.state.properties["attachment"], self.state.facing
        if side.axis != facing.axis or not attachment.endswith("wall"):
            return self.state
        if has_full_face(site.next(side), side.opposite):
            return self.state if side is facing else self.state.with_value("attachment", "double_wall")
        return self.state.with_value("attachment", "single_wall").with_value("facing", side.opposite.name)

    def power_changed(self, site: Site, powered: bool) -> None:
        if powered:
            self.use(site)
        site.set(self.state.with_value("powered", powered))

    def use(self, site: Site) -> None:
        site.queue_event(self.state, 1)

    def blown(self, site: Site) -> None:
        self.use(site)


class Candle(Behaviour):
    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        self.feels_wind = state.flag("lit")

    def blown(self, site: Site) -> None:
        site.set(self.state.with_value("lit", False))


class TntBlock(Consumer):
    def power_changed(self, site: Site, powered: bool) -> None:
        prime_tnt(site.level, site.cell)
        site.clear()

    def placed(self, site: Site, is_new: bool) -> None:
        if is_new:
            self.neighbour_changed(site, self)
