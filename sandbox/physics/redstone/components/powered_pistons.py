"""Pistons under power. The strokes themselves are in `gameplay/pistons/`."""

from typing import Final

from sandbox.physics.core.block_state import AIR, BlockState
from sandbox.physics.core.geometry import Direction
from sandbox.physics.gameplay.pistons.resolver import Structure
from sandbox.physics.gameplay.pistons.stroke import extend, mark_blocked, refusal_of, retract
from sandbox.physics.redstone.circuit.behaviour import Behaviour
from sandbox.physics.redstone.circuit.power import quasi_powering
from sandbox.physics.redstone.circuit.site import Site
from sandbox.physics.state.level_parts.block_updates import NOTIFY_CLIENTS

EXTEND: Final = 0
RETRACT: Final = 1
DROP: Final = 2


class Piston(Behaviour):
    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        self.hears_neighbours = True
        self.extended = state.flag("extended")

    def neighbour_changed(self, site: Site, sender: Behaviour) -> None:
        facing = self.state.facing
        power = quasi_powering(site, besides=facing)
        if (power is not None) == self.extended or site.cell in site.level.strokes.pistons:
            return
        if power is None:
            site.queue_event(self.state, DROP if self._is_still_pushing(site) else RETRACT)
            return
        structure = Structure(site.level, site.cell, facing, extending=True)
        if structure.resolve():
            site.queue_event(self.state, EXTEND, power.cell)
        elif not self._has_begun(site):
            mark_blocked(site.level, site.cell)
            if trace := site.level.tracer:
                site.circuit.journal.refused(trace, site.cell, refusal_of(structure, self.state), power.cell)

    def _has_begun(self, site: Site) -> bool:
        """Its own stroke updates it while its head is already moving, and before it counts as extended."""
        head = site.level.moving.get(self.state.facing.step(site.cell))
        return head is not None and head.source and head.extending and head.facing is self.state.facing

    def _is_still_pushing(self, site: Site) -> bool:
        level, facing = site.level, self.state.facing
        ahead = level.moving.get(facing.step(site.cell, 2))
        if ahead is None or not ahead.extending or ahead.facing is not facing:
            return False
        return ahead.previous_progress < 0.5 or ahead.ticked_at == level.time or site.circuit.memory.early_in_tick

    def placed(self, site: Site, is_new: bool) -> None:
        if is_new:
            self.neighbour_changed(site, self)

    def run_event(self, site: Site, event: int) -> bool:
        if site.cell in site.level.strokes.pistons:
            return False
        is_powered = quasi_powering(site, besides=self.state.facing) is not None
        if event == EXTEND:
            return is_powered and extend(site.level, site.cell)
        if is_powered:
            site.set(self.state.with_value("extended", True), NOTIFY_CLIENTS)
        else:
            retract(site.level, site.cell, pulls=event == RETRACT)
        return not is_powered


class PistonHead(Behaviour):
    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        self.hears_neighbours = self.hears_shapes = True
        self.back = state.facing.opposite
        self.base_name = "sticky_piston" if state.properties["type"] == "sticky" else "piston"

    def _fits(self, base: BlockState) -> bool:
        return base.name == self.base_name and base.facing is self.state.facing and base.flag("extended")

    def _is_held(self, site: Site) -> bool:
        base = site.next(self.back).state
        return self._fits(base) or (base.name == "moving_piston" and base.facing is self.state.facing)

    def neighbour_changed(self, site: Site, sender: Behaviour) -> None:
        if self._is_held(site):
            site.next(self.back).update(sender)

    def reshaped(self, site: Site, side: Direction, neighbour: Behaviour) -> BlockState:
        return AIR if side is self.back and not self._is_held(site) else self.state

    def removed(self, site: Site, is_gone: bool, by_piston: bool) -> None:
        if is_gone and self._fits(site.next(self.back).state):
            site.next(self.back).destroy()
