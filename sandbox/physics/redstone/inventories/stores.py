"""A container block or a minecart, as hoppers and droppers meet it."""

from sandbox.physics.core.geometry import Direction, cell_box
from sandbox.physics.gameplay.bodies.working_carts import ContainerCart
from sandbox.physics.redstone.circuit.site import Site
from sandbox.physics.redstone.inventories.containers import Container, Holder, Slot, first_with_room, items_of
from sandbox.physics.state.level_parts.block_entities import Stack


def holder_at(site: Site) -> Holder | None:
    """The block, or else one of the carts that touch its cell."""
    if isinstance(site.behaviour, Container):
        return site
    carts = [cart for cart in site.level.entities_in(cell_box(site.cell)) if isinstance(cart, ContainerCart)]
    if len(carts) > 1:
        return carts[site.level.random().next_int(len(carts))]
    return carts[0] if carts else None


def stacks_in(holder: Holder, side: Direction) -> list[tuple[Slot, Stack]]:
    """What can be taken from a side."""
    if isinstance(holder, Site) and isinstance(holder.behaviour, Container):
        return holder.behaviour.stacks(holder, side)
    return [((holder, slot), stack) for slot, stack in items_of(holder)]


def room_in(holder: Holder, side: Direction, stack: Stack) -> Slot | None:
    if isinstance(holder, ContainerCart):
        return first_with_room([(holder, slot) for slot in range(holder.kind.slots)], stack)
    return holder.behaviour.room_for(holder, side, stack) if isinstance(holder.behaviour, Container) else None
