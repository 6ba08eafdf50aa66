"""The observer. Its `facing` points at what it watches."""

from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.geometry import Direction
from sandbox.physics.redstone.circuit.behaviour import Behaviour
from sandbox.physics.redstone.circuit.site import Site
from sandbox.physics.state.level_parts.block_updates import KEEP_SHAPES, NOTIFY_CLIENTS


class Observer(Behaviour):
    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        self.powered = state.flag("powered")
        self.hears_shapes = True
        self.output = state.facing.opposite
        self.switched = state.with_value("powered", not self.powered)
        self.give_power_ahead(15 * self.powered, self.output)

    def attracts_dust(self, seen_towards: Direction) -> bool:
        return seen_towards is self.state.facing

    def reshaped(self, site: Site, side: Direction, neighbour: Behaviour) -> BlockState:
        if side is self.state.facing and not self.powered:
            site.schedule(self.name, 2)
        return self.state

    def tick(self, site: Site) -> None:
        site.set(self.switched, NOTIFY_CLIENTS)
        if not self.powered:
            site.schedule(self.name, 2)
        site.update_output(self.output, self)

    def placed(self, site: Site, is_new: bool) -> None:
        if is_new and self.powered and not site.is_pending(self.name):
            site.set(self.switched, NOTIFY_CLIENTS | KEEP_SHAPES)
            site.update_output(self.output, self)

    def removed(self, site: Site, is_gone: bool, by_piston: bool) -> None:
        if is_gone and self.powered and site.is_pending(self.name):
            site.update_output(self.output, self)
