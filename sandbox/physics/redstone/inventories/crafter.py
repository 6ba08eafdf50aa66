"""The crafter's power, reading and way of filling. Recipes are not simulated."""

from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.geometry import Direction
from sandbox.physics.redstone.circuit.behaviour import Behaviour
from sandbox.physics.redstone.circuit.power import is_powered
from sandbox.physics.redstone.circuit.site import Site
from sandbox.physics.redstone.inventories.containers import Container, Slot, first_with_room, items_of
from sandbox.physics.state.level_parts.block_entities import Stack
from sandbox.physics.state.level_parts.block_updates import NOTIFY_CLIENTS


class Crafter(Container):
    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        self.hears_neighbours = self.is_plain = True

    def neighbour_changed(self, site: Site, sender: Behaviour) -> None:
        """Unlike a dispenser, it takes no power from the cell above."""
        powered = is_powered(site)
        if powered != self.state.flag("triggered"):
            if powered:
                site.schedule(self.name, 4)
            site.set(self.state.with_value("triggered", powered).with_value("crafting", False), NOTIFY_CLIENTS)

    def tick(self, site: Site) -> None:
        if items_of(site):
            site.level.warn("The crafter at {cell} crafts nothing, because recipes are not simulated.", cell=site.cell)

    def room_for(self, site: Site, side: Direction, stack: Stack) -> Slot | None:
        """The first of the enabled slots that hold the fewest."""
        sizes = {slot: held.size for slot, held in items_of(site)}
        disabled = site.level.block_entities.disabled_slots.get(site.cell, ())
        order = sorted([(sizes.get(slot, 0), slot) for slot in range(self.state.type.slots) if slot not in disabled])
        return first_with_room([(site, slot) for _, slot in order], stack)

    def reading(self, site: Site) -> int:
        disabled = site.level.block_entities.disabled_slots.get(site.cell, ())
        return len({*disabled, *[slot for slot, _ in items_of(site)]})
