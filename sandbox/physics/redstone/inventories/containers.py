"""Containers: their slots, what comparators read from them, and putting items in."""

from typing import Final

from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.geometry import COMPASS, DOWN, UP, Cell, Direction
from sandbox.physics.core.stack_limits import stack_limit
from sandbox.physics.gameplay.bodies.item import fullness_reading
from sandbox.physics.gameplay.bodies.working_carts import ContainerCart
from sandbox.physics.redstone.circuit.behaviour import Behaviour
from sandbox.physics.redstone.circuit.site import Site
from sandbox.physics.state.level import Level
from sandbox.physics.state.level_parts.block_entities import Items, Stack
from sandbox.physics.steps.redstone_steps import ItemMove

HOPPER_COOLDOWN: Final = 8
Holder = Site | ContainerCart
Slot = tuple[Holder, int]

_PLAIN: Final = ("chest", "barrel", "shulker_box", "hopper", "dropper", "dispenser", "decorated_pot")
# The slots that can be reached from above, from the side and from below.
_SIDED_SLOTS: Final = {
    **dict.fromkeys(["furnace", "blast_furnace", "smoker"], ([0], [1], [2])),
    "brewing_stand": ([3], [0, 1, 2], [0, 1, 2]),
}
_DISC_READINGS: Final = {
    "13": 1, "cat": 2, "blocks": 3, "chirp": 4, "far": 5, "mall": 6, "mellohi": 7, "stal": 8, "strad": 9, "ward": 10,
    "11": 11, "wait": 12, "pigstep": 13, "otherside": 14, "5": 15, "relic": 14, "precipice": 13, "creator": 12,
    "creator_music_box": 11,
}  # fmt: skip


class Container(Behaviour):
    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        self.has_reading = True
        self.is_source = self.name in ("trapped_chest", "jukebox")
        self.is_plain = self.name.endswith(_PLAIN)

    def parts(self, site: Site) -> list[Site]:
        """The cells that hold its items, in the order of their slots."""
        return [site]

    def slots(self, site: Site, side: Direction) -> list[Slot]:
        """Those that can be reached from a side."""
        if self.is_plain:
            return [(part, slot) for part in self.parts(site) for slot in range(self.state.type.slots)]
        reachable = _SIDED_SLOTS.get(self.name)
        return [(site, slot) for slot in reachable[0 if side is UP else 2 if side is DOWN else 1]] if reachable else []

    def stacks(self, site: Site, side: Direction) -> list[tuple[Slot, Stack]]:
        """What can be taken from a side."""
        held: list[tuple[Slot, Stack]] = [
            ((part, slot), stack) for part in self.parts(site) for slot, stack in items_of(part)
        ]
        if self.is_plain or not held:
            return held
        self._warn(site)
        return [(slot, stack) for slot, stack in held if slot in self.slots(site, side)]

    def room_for(self, site: Site, side: Direction, stack: Stack) -> Slot | None:
        """The lowest slot that can take one more of the item."""
        if not self.is_plain:
            self._warn(site)
        if self.name.endswith("shulker_box") and stack.item.endswith("shulker_box"):
            return None
        return first_with_room(self.slots(site, side), stack)

    def _warn(self, site: Site) -> None:
        site.level.warn("What {block} accepts and does with its items is not simulated.", block=self.name)

    def reading(self, site: Site) -> int:
        parts = self.parts(site)
        stacks = [stack for part in parts for _, stack in site.level.containers.get(part.cell, ())]
        if not stacks:
            return 0
        if self.name == "jukebox" and stacks[0].item.removeprefix("music_disc_") in _DISC_READINGS:
            return _DISC_READINGS[stacks[0].item.removeprefix("music_disc_")]
        if not (self.is_plain or self.name in _SIDED_SLOTS):
            site.level.warn("What a comparator reads from {block} is not simulated.", block=self.name)
            return 0
        return fullness_reading(stacks, self.state.type.slots * len(parts))

    def removed(self, site: Site, is_gone: bool, by_piston: bool) -> None:
        if is_gone:
            site.update_comparators(self)


class Chest(Container):
    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        self.hears_shapes = True
        self.half = state.properties["type"]
        turn = 1 if self.half == "left" else -1
        self.partner_side = None if self.half == "single" else COMPASS[(COMPASS.index(state.facing) + turn) % 4]

    def _pairs_with(self, other: Behaviour, side: Direction) -> bool:
        is_alike = other.name == self.name or ("copper" in self.name and "copper" in other.name)
        faces_us = isinstance(other, Chest) and other.partner_side is side.opposite
        return is_alike and faces_us and other.state.facing is self.state.facing

    def parts(self, site: Site) -> list[Site]:
        side = self.partner_side
        if side is None or not self._pairs_with(site.next(side).behaviour, side):
            return [site]
        return [site, site.next(side)] if self.half == "right" else [site.next(side), site]

    def reading(self, site: Site) -> int:
        is_blocked = any(part.next(UP).behaviour.conducts for part in self.parts(site))
        return 0 if is_blocked else super().reading(site)

    def reshaped(self, site: Site, side: Direction, neighbour: Behaviour) -> BlockState:
        if self.half == "single" and isinstance(neighbour, Chest) and self._pairs_with(neighbour, side):
            return self.state.with_value("type", "left" if neighbour.half == "right" else "right")
        is_alone = side is self.partner_side and not isinstance(neighbour, Chest)
        return self.state.with_value("type", "single") if is_alone else self.state


def items_of(holder: Holder) -> Items:
    return holder.level.containers.get(holder.cell, ()) if isinstance(holder, Site) else holder.items


def subject_of(holder: Holder) -> Cell | str:
    return holder.cell if isinstance(holder, Site) else holder.id


def first_with_room(slots: list[Slot], stack: Stack) -> Slot | None:
    held = {holder: dict(items_of(holder)) for holder in {holder for holder, _ in slots}}
    for holder, slot in slots:
        there = held[holder].get(slot)
        if there is None or (
            there._replace(size=stack.size) == stack and there.size < stack_limit(stack.item, stack.contents)
        ):
            return (holder, slot)
    return None


def add_to_slot(slot: Slot, stack: Stack, count: int) -> None:
    """A negative count takes items out. Follow it with `contents_changed`."""
    holder, number = slot
    stacks = dict(items_of(holder))
    size = count + (stacks.pop(number).size if number in stacks else 0)
    if size > 0:
        stacks[number] = Stack(stack.item, size, stack.contents)
    if isinstance(holder, Site):
        holder.level.set_items(holder.cell, tuple(sorted(stacks.items())))
    else:
        holder.items = tuple(sorted(stacks.items()))


def move_one(level: Level, giver: Slot, receiver: Slot, stack: Stack) -> None:
    source, target = subject_of(giver[0]), receiver[0]
    if isinstance(target, Site) and target.behaviour.name == "hopper" and not items_of(target):
        # The game's cooldown is 8, or 7 if the receiver has had its tick, which comes to the same tick.
        target.circuit.memory.hopper_ready_at[target.cell] = level.time + HOPPER_COOLDOWN - 1
    add_to_slot(giver, stack, -1)
    add_to_slot(receiver, stack, 1)
    if trace := level.tracer:
        trace.note(subject_of(target), ItemMove(stack.item, source, 1), *([source] if isinstance(source, str) else []))


def contents_changed(holder: Holder) -> None:
    """A comparator learns of a cart's load only when the detector rail next looks."""
    if isinstance(holder, Site):
        container = holder.behaviour
        for part in container.parts(holder) if isinstance(container, Container) else [holder]:
            part.wake_hoppers()
            part.update_comparators(container)
