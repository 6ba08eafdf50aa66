"""Pressure plates."""

from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.geometry import DOWN, Box, shifted
from sandbox.physics.redstone.circuit.site import Site
from sandbox.physics.redstone.circuit.support import has_centre_on_top, has_rim_on_top
from sandbox.physics.redstone.components.switches import Switch
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.level_parts.block_updates import NOTIFY_CLIENTS


def sets_things_off(entity: Entity) -> bool:
    return entity.kind.name != "bat" and not getattr(entity, "marker", False)


def entities_pressing(site: Site, box: Box) -> list[Entity]:
    """`box` is measured from the cell."""
    x, y, z = site.cell
    return [entity for entity in site.level.entities_in(shifted(box, x, y, z)) if sets_things_off(entity)]


class Plate(Switch):
    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        self.is_weighted = "power" in state.properties
        self.needs_life = self.name.endswith("stone_pressure_plate")

    def is_held_by(self, holder: Site) -> bool:
        return has_rim_on_top(holder) or has_centre_on_top(holder)

    def _wanted_level(self, site: Site) -> int:
        inset = site.level.rules.plate_inset
        entities = entities_pressing(site, (inset, 0.0, inset, 1.0 - inset, 0.25, 1.0 - inset))
        count = len([entity for entity in entities if entity.living or not self.needs_life])
        if not self.is_weighted:
            return 15 if count else 0
        return min(15, count if self.name.startswith("light") else (count + 9) // 10)

    def _check(self, site: Site) -> None:
        signal = self._wanted_level(site)
        if signal != self.signal:
            state = self.state
            wanted = state.with_value("power", signal) if self.is_weighted else state.with_value("powered", signal > 0)
            site.set(wanted, NOTIFY_CLIENTS)
            site.update_around_both(DOWN, self)
        if signal:
            site.schedule(self.name, 10 if self.is_weighted else 20)

    def is_triggered_by(self, site: Site, entity: Entity, start: Box, end: Box) -> bool:
        return not self.signal and self._wanted_level(site) > 0

    def trigger(self, site: Site, entity: Entity) -> None:
        self._check(site)

    def tick(self, site: Site) -> None:
        if self.signal:
            self._check(site)
