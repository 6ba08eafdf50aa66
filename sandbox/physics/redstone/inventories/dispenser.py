"""Droppers and dispensers."""

from typing import Final

from sandbox.physics.core.block_state import AIR, BlockState, block_state
from sandbox.physics.core.dimensions import NETHER
from sandbox.physics.core.geometry import DOWN, UP, Vec3, added, cell_centre, scaled
from sandbox.physics.core.java import f32
from sandbox.physics.gameplay.explosions.explosion import prime_tnt
from sandbox.physics.gameplay.projectiles.launch import shoot
from sandbox.physics.redstone.circuit.behaviour import Behaviour
from sandbox.physics.redstone.circuit.drops import drop_block, spawn_item, unpacked
from sandbox.physics.redstone.circuit.power import quasi_powering
from sandbox.physics.redstone.circuit.site import Site
from sandbox.physics.redstone.circuit.support import is_solid
from sandbox.physics.redstone.inventories.containers import Container, Slot, add_to_slot, contents_changed, move_one
from sandbox.physics.redstone.inventories.hopper import warn_of_composter
from sandbox.physics.redstone.inventories.placing import place_boat, place_cart, place_stand, strike_fire
from sandbox.physics.redstone.inventories.stores import holder_at, room_in
from sandbox.physics.redstone.terrain.flow import takes_water, waterlog
from sandbox.physics.state.level_parts.block_entities import Stack
from sandbox.physics.state.level_parts.block_updates import NOTIFY_CLIENTS
from sandbox.physics.steps.redstone_steps import Dispense

_EJECTION_SPREAD: Final = 0.0172275 * 6.0
_SPEED: Final = f32(1.1)
# The entity that an item becomes, its speed and its spread.
_SHOTS: Final = {
    **{name: (name, _SPEED, 6.0) for name in ("arrow", "spectral_arrow", "snowball", "egg")},
    **{name: (name, f32(_SPEED * 1.25), 3.0) for name in ("splash_potion", "lingering_potion", "experience_bottle")},
    "tipped_arrow": ("arrow", _SPEED, 6.0),
    "blue_egg": ("egg", _SPEED, 6.0),
    "brown_egg": ("egg", _SPEED, 6.0),
    "wind_charge": ("wind_charge", 1.0, 6.6666665),
    "fire_charge": ("small_fireball", 1.0, 6.6666665),
}
_PLACED: Final = {"minecart": place_cart, "_boat": place_boat, "_raft": place_boat, "armor_stand": place_stand}
# The endings of the other items that the game's dispenser uses instead of ejecting.
_USED_ITEMS: Final = (
    "_bucket", "_spawn_egg", "bone_meal", "shears",
    "firework_rocket", "glass_bottle", "potion", "glowstone", "honeycomb", "brush", "carved_pumpkin", "_skull", "_head",
    "_helmet", "_chestplate", "_leggings", "_boots", "elytra", "shield", "saddle", "_armor", "_harness",
)  # fmt: skip


class Dropper(Container):
    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        self.hears_neighbours = True
        self.triggered = state.flag("triggered")
        self.facing = state.facing
        self.ahead = Vec3(float(self.facing.dx), float(self.facing.dy), float(self.facing.dz))

    def neighbour_changed(self, site: Site, sender: Behaviour) -> None:
        if (quasi_powering(site) is not None) != self.triggered:
            if not self.triggered:
                site.schedule(self.name, 4)
            site.set(self.state.with_value("triggered", not self.triggered), NOTIFY_CLIENTS)

    def tick(self, site: Site) -> None:
        stacks = self.stacks(site, self.facing)
        if not stacks:
            return
        chosen = stacks[0]
        if len(stacks) > 1:  # With one there is no choice, and the seed stays out of it.
            for count, candidate in enumerate(stacks, 1):
                if site.level.random().next_int(count) == 0:
                    chosen = candidate
        self.fire(site, chosen[0], chosen[1])
        contents_changed(site)

    def fire(self, site: Site, slot: Slot, stack: Stack) -> None:
        front = site.next(self.facing)
        receiver = holder_at(front)
        if front.behaviour.name == "composter":
            warn_of_composter(site)
        elif receiver is None:
            self.eject(site, slot, stack)
        elif room := room_in(receiver, self.facing.opposite, stack):
            move_one(site.level, slot, room, stack)
            contents_changed(receiver)

    def eject(self, site: Site, slot: Slot | None, stack: Stack) -> None:
        """One item, out of a slot or out of nowhere."""
        random, mouth = site.level.random(), self.mouth(site, 0.7)
        speed = random.next_double() * 0.1 + 0.2
        mean = (self.ahead.x * speed, 0.2, self.ahead.z * speed)
        x, y, z = [random.next_triangular(component, _EJECTION_SPREAD) for component in mean]
        start = Vec3(mouth.x, mouth.y - (0.125 if self.facing.axis == 1 else 0.15625), mouth.z)
        spawn_item(site.level, site.circuit.memory, Stack(stack.item, 1, stack.contents), start, Vec3(x, y, z))
        self.spend(site, slot, stack, "ejected")

    def mouth(self, site: Site, distance: float) -> Vec3:
        return added(cell_centre(site.cell), scaled(self.ahead, distance))

    def spend(self, site: Site, slot: Slot | None, stack: Stack, how: str) -> None:
        level = site.level
        if slot is not None:
            add_to_slot(slot, stack, -1)
        if trace := level.tracer:
            newest = list(level.entities)[-1:]
            trace.note(site.cell, Dispense(stack.item, how, self.facing), *newest)


class Dispenser(Dropper):
    def fire(self, site: Site, slot: Slot, stack: Stack) -> None:
        item, front = stack.item, site.next(self.facing)
        if item == "tnt":
            prime_tnt(site.level, front.cell)
            self.spend(site, slot, stack, "lit")
        elif item in _SHOTS:
            self._shoot(site, item)
            self.spend(site, slot, stack, "shot")
        elif item.endswith("shulker_box"):
            self._place_box(site, slot, stack)
        elif item == "bucket" and (taken := _scoop(front)):
            self._exchange(site, slot, stack, f"{taken}_bucket")
        elif item in ("water_bucket", "lava_bucket", "powder_snow_bucket"):
            if _pour(front, item.removesuffix("_bucket")):
                self._exchange(site, slot, stack, "bucket")
            else:
                self.eject(site, slot, stack)
        elif place := next((place for ending, place in _PLACED.items() if item.endswith(ending)), None):
            if place(site, self.facing, item):
                self.spend(site, slot, stack, "placed")
            else:
                self.eject(site, slot, stack)
        elif item == "flint_and_steel":
            if strike_fire(front):
                self.spend(site, None, stack, "used")
        elif item.endswith(_USED_ITEMS):
            site.level.warn("A dispenser's use of {item} is not simulated: it keeps the item.", item=item)
        else:
            self.eject(site, slot, stack)

    def _shoot(self, site: Site, item: str) -> None:
        level = site.level
        name, speed, spread = _SHOTS[item]
        start, aim = self.mouth(site, 1.0 if item.endswith("_charge") else 0.7), self.ahead
        if level.rules.dispenser_aims_up and not item.endswith("_charge"):
            aim = Vec3(aim.x, f32(aim.y + f32(0.1)), aim.z)
        elif not item.endswith("_charge"):
            start = Vec3(start.x, start.y + 0.1, start.z)
        thrust = 0.1 if item == "fire_charge" else 0.0
        projectile = level.spawn(name, start, acceleration_power=thrust, power=scaled(aim, thrust))
        shoot(level, projectile, aim, speed, spread)

    def _place_box(self, site: Site, slot: Slot, stack: Stack) -> None:
        front, items = site.next(self.facing), unpacked(stack.contents)
        if not front.state.type.replaceable:
            return
        if items is None:
            site.level.warn(
                "The contents of the shulker box at {cell} cannot be read, so it is empty.", cell=front.cell
            )
        facing = self.facing if front.next(DOWN).state.is_air else UP
        self.spend(site, slot, stack, "used")
        front.set(block_state(stack.item, {"facing": facing.name}))
        site.level.set_items(front.cell, items or ())
        contents_changed(front)

    def _exchange(self, site: Site, slot: Slot, stack: Stack, item: str) -> None:
        """The new bucket takes the place of the last old one, or else the lowest slot with room."""
        bucket = Stack(item, 1)
        add_to_slot(slot, stack, -1)
        room = slot if stack.size == 1 else self.room_for(site, self.facing, bucket)
        if room is None:
            self.eject(site, None, bucket)
        else:
            add_to_slot(room, bucket, 1)
        self.spend(site, None, stack, "used")


def _scoop(site: Site) -> str:
    """Take up a source or powder snow, and say which it was."""
    state = site.state
    if state.flag("waterlogged"):
        site.set(state.with_value("waterlogged", False))
    elif state.name in ("powder_snow", "bubble_column") or (state.name == state.fluid and state.fluid_is_source):
        site.set(AIR)
    else:
        return ""
    return state.fluid or state.name


def _pour(site: Site, content: str) -> bool:
    state = site.state
    if content == "water" and site.level.dimension == NETHER:
        return takes_water(site) or state.type.replaceable or not is_solid(state)  # It evaporates.
    if content == "water" and takes_water(site):
        waterlog(site)
    elif state.is_air or (content != "powder_snow" and (state.type.replaceable or not is_solid(state))):
        drop_block(site.level, site.circuit.memory, site.cell, state)
        site.set(block_state(content))
    else:
        return False
    return True
