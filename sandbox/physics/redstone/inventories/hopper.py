"""Hoppers, and hopper carts."""

from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.geometry import COMPASS, DOWN, UP, Box, Cell, grown, overlaps
from sandbox.physics.core.stack_limits import stack_limit
from sandbox.physics.gameplay.bodies.item import Item
from sandbox.physics.gameplay.bodies.working_carts import ContainerCart
from sandbox.physics.redstone.circuit.behaviour import Behaviour
from sandbox.physics.redstone.circuit.power import is_powered
from sandbox.physics.redstone.circuit.site import Site
from sandbox.physics.redstone.inventories.containers import (
    HOPPER_COOLDOWN,
    Container,
    Holder,
    Slot,
    add_to_slot,
    contents_changed,
    items_of,
    move_one,
    subject_of,
)
from sandbox.physics.redstone.inventories.stores import holder_at, room_in, stacks_in
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.level import Level
from sandbox.physics.state.level_parts.block_entities import Stack
from sandbox.physics.state.level_parts.block_updates import NOTIFY_CLIENTS
from sandbox.physics.steps.redstone_steps import HopperWorks, ItemMove

Move = tuple[Slot, Slot, Stack]


def _intake(cell: Cell) -> Box:
    x, y, z = cell
    return (float(x), y + 0.6875, float(z), x + 1.0, y + 2.0, z + 1.0)


def warn_of_composter(site: Site) -> None:
    site.level.warn("What {block} accepts and does with its items is not simulated.", block="composter")


class Hopper(Container):
    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        self.hears_neighbours = True
        self.enabled = state.flag("enabled")

    def neighbour_changed(self, site: Site, sender: Behaviour) -> None:
        if is_powered(site) == self.enabled:
            site.set(self.state.with_value("enabled", not self.enabled), NOTIFY_CLIENTS)

    def placed(self, site: Site, is_new: bool) -> None:
        if is_new:
            self.neighbour_changed(site, self)

    def tick_block_entity(self, site: Site) -> None:
        """Once the cooldown is over."""
        level, memory = site.level, site.circuit.memory
        if not (self.enabled and (self._push(site) or self._pull(site) or self._loose_items(site))):
            if not (self.enabled and self._fumble(site, None)):
                memory.idle_hoppers.add(site.cell)
            return
        tracer = level.tracer
        if tracer:
            tracer.enter_unit(site.cell)
        has_worked = self._push_one(site)
        pull = self._pull(site)
        self._fumble(site, pull)
        if pull:
            move_one(level, *pull)
            giver = pull[0][0]
            for changed in [site, giver] if site.next(UP).behaviour.name == "hopper" else [giver, site]:
                contents_changed(changed)
        if pull or any(_swallow(site.level, site, item) for item in self._loose_items(site)) or has_worked:
            memory.hopper_ready_at[site.cell] = level.time + HOPPER_COOLDOWN
            contents_changed(site)
        if tracer:
            tracer.leave_unit(HopperWorks())

    def _push_one(self, site: Site) -> bool:
        push = self._push(site)
        if push:
            move_one(site.level, *push)
            contents_changed(push[1][0])
        return push is not None

    def _push(self, site: Site) -> Move | None:
        if site.cell not in site.level.containers:
            return None
        facing = self.state.facing
        ahead = site.next(facing)
        if ahead.behaviour.name == "composter" and facing is DOWN:
            warn_of_composter(site)
        if receiver := holder_at(ahead):
            for slot, stack in self.stacks(site, facing):
                room = room_in(receiver, facing.opposite, stack)
                if room:
                    return (slot, room, stack)
        return None

    def _pull(self, site: Site) -> Move | None:
        return _pull_from(site.next(UP), site)

    def _fumble(self, site: Site, pull: Move | None) -> bool:
        """It takes out each item before the one that fits, and puts it back. Returns whether a comparator heard."""
        above, containers = site.next(UP), site.level.containers
        giver, held = above.behaviour, containers.get(site.cell, ())
        if not isinstance(giver, Container) or isinstance(giver, Hopper):  # A hopper tells nobody of such a loss.
            return False
        if len(held) == self.state.type.slots and all(
            stack.size >= stack_limit(stack.item, stack.contents) for _, stack in held
        ):
            return False
        if not any(part.comparator_towards(side) for part in giver.parts(above) for side in COMPASS):
            return False
        stacks = giver.stacks(above, DOWN)
        for (part, number), stack in stacks:
            if not isinstance(part, Site) or (pull and pull[0] == (part, number)):
                break
            whole = containers[part.cell]
            fewer = dict(whole) | {number: stack._replace(size=stack.size - 1)}
            for items in (tuple([row for row in fewer.items() if row[1].size]), whole):
                containers[part.cell] = items
                part.update_comparators(giver)
        return bool(stacks)

    def _loose_items(self, site: Site) -> list[Item]:
        """The item entities that it can reach and has room for."""
        above = site.next(UP).state
        if above.type.slots or above.name == "composter" or (above.shape.is_cube and not above.name.startswith("bee")):
            return []
        near = site.level.entities_in(_intake(site.cell))
        items = [entity for entity in near if isinstance(entity, Item) and _has_room(site.level, site, entity)]
        return [] if items and holder_at(site.next(UP)) else items

    def is_triggered_by(self, site: Site, entity: Entity, start: Box, end: Box) -> bool:
        """An item inside the hopper's own cell does not wait for the block entities."""
        is_ready = self.enabled and site.circuit.memory.hopper_ready_at.get(site.cell, 0) < site.level.time
        return (
            is_ready and isinstance(entity, Item) and overlaps(entity.box, _intake(site.cell))
            and _has_room(site.level, site, entity)
        )  # fmt: skip

    def trigger(self, site: Site, entity: Entity) -> None:
        has_worked = self._push_one(site)
        if (isinstance(entity, Item) and _swallow(site.level, site, entity)) or has_worked:
            site.circuit.memory.hopper_ready_at[site.cell] = site.level.time + HOPPER_COOLDOWN - 1


def _pull_from(above: Site, taker: Holder) -> Move | None:
    if above.behaviour.name == "composter" and above.behaviour.reading(above) == 8:
        warn_of_composter(above)
    giver = holder_at(above)
    for slot, stack in stacks_in(giver, DOWN) if giver else []:
        if room := room_in(taker, UP, stack):
            return (slot, room, stack)
    return None


def _has_room(level: Level, taker: Holder, item: Item) -> bool:
    if not item.item:
        level.warn("{entity} has no `item`, so hoppers leave it alone.", entity=item.id)
        return False
    return room_in(taker, UP, item.stack()) is not None


def _swallow(level: Level, taker: Holder, item: Item) -> bool:
    """Take as much as fits. Only taking all of it counts as work."""
    stack = item.stack()
    while item.count > 0 and (room := room_in(taker, UP, stack)):
        there = dict(items_of(taker)).get(room[1])
        count = min(item.count, stack_limit(stack.item, stack.contents) - (there.size if there else 0))
        add_to_slot(room, stack, count)
        item.count -= count
    if item.count <= 0:
        level.remove(item)
    if trace := level.tracer:
        trace.note(subject_of(taker), ItemMove(stack.item, item.id, stack.size - item.count), item.id)
    contents_changed(taker)
    return item.removed


def collect(cart: ContainerCart, above: Site) -> None:
    """A hopper cart has no cooldown. It takes from the container above, else an item above, else one beside it."""
    level = above.level
    if pull := _pull_from(above, cart):
        move_one(level, *pull)
        contents_changed(pull[0][0])
        return
    intake = (cart.x - 0.5, cart.y + 0.6875, cart.z - 0.5, cart.x + 0.5, cart.y + 2.0, cart.z + 0.5)
    for box in [*([] if holder_at(above) else [intake]), grown(cart.box, 0.25, 0.0, 0.25)]:
        for item in level.entities_in(box):
            if isinstance(item, Item) and _has_room(level, cart, item) and _swallow(level, cart, item):
                return
