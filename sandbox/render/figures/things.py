"""Projectiles, vehicles and other entities that are not alive."""

import zlib
from typing import Final

from sandbox.physics.core.block_state import BlockState, block_state
from sandbox.physics.core.block_types import find_block_type
from sandbox.physics.core.geometry import Direction
from sandbox.render.figures.parts import ORIGIN, Figure, ball, limb, pair
from sandbox.render.mesh import NOTHING, Mesh, Skin, cube, merged, paint
from sandbox.render.models.block_materials import DYES, WOODS, wood_of
from sandbox.render.models.looks import Modeller

# From below, then from above.
_BALLS: Final = {
    "ender_pearl": ("#0b5c52", "#4fe8c4"), "snowball": ("#c9dcf0", "#ffffff"), "egg": ("#d1b88a", "#f7ecd0"),
    "fireball": ("#c22e0e", "#ffd04e"), "small_fireball": ("#c22e0e", "#ffd04e"),
    "dragon_fireball": ("#4a1470", "#e07bff"), "wither_skull": ("#1c1c20", "#55555c"),
    "fishing_bobber": ("#ffffff", "#f0281c"),
}  # fmt: skip
_CARGO: Final = {"chest": "chest", "hopper": "hopper", "tnt": "tnt", "furnace": "furnace", "command": "command_block"}


def _centred(block: Mesh) -> Mesh:
    return block.moved(-8, 0, -8)


def block_figure(state: BlockState, blocks: Modeller) -> Figure:
    return Figure(_centred(blocks.mesh(state)), yaw_step=360)


def primed_tnt(flashing: bool, blocks: Modeller) -> Figure:
    flash = _centred(cube(paint("#ffffff90", glow=True))) if flashing else NOTHING
    return Figure(_centred(blocks.mesh(block_state("tnt"))).scaled(0.99, (0, 8, 0)) + flash, yaw_step=360)


def stand_in() -> Figure:
    return Figure(_centred(cube(Skin("stand_in"))), yaw_step=360)


def round_thing(name: str) -> Figure:
    below, above = _BALLS.get(name, ("#8a8f99", "#e8edf5"))
    return Figure(ball(7.9, 8, paint(below, glow=True), paint(above, glow=name != "snowball")))


def rocket() -> Figure:
    return Figure(limb(0, 0, 5, 5, 0, 11, paint("#f2f2f2")) + limb(0, 0, 7, 7, 11, 16, paint("#d8402f")))


def bottle(name: str) -> Figure:
    liquid = "#b6f04a" if name == "experience_bottle" else "#f0558f"
    neck = limb(0, 0, 4, 4, 10.5, 14, paint("#d9f0fa")) + limb(0, 0, 5, 5, 14, 16, paint("#a9834b"))
    return Figure(ball(6, 6, paint(liquid, glow=True), paint("#f2e6f0", glow=True)) + neck)


def wind_charge() -> Figure:
    gusts = merged(limb(0, 0, 11, 11, y, y + 1.6, paint("#e6edffb0")).turned(1, y * 9, ORIGIN) for y in (3, 7.2, 11.4))
    return Figure(ball(4.6, 8, paint("#8f9fe0", glow=True), paint("#f2f6ff", glow=True)) + gusts)


def arrow(name: str, climb: float, burning: bool) -> Figure:
    """`climb` is in degrees above the horizontal."""
    shaft = paint({"trident": "#4fb8a5", "spectral_arrow": "#f0c93f"}.get(name, "#a9834b"))
    tip, feather = paint("#dfe3e8"), paint("#f7f7f7")
    mesh = limb(0, 0, 0.9, 14, 7.55, 8.45, shaft)
    if name == "trident":
        mesh += limb(0, -3.4, 5, 0.9, 7.5, 8.5, shaft) + pair(2.1, -5.2, 0.8, 3.4, 7.6, 8.4, tip)
    else:
        mesh += limb(0, 5.3, 3.6, 3.6, 7.85, 8.15, feather) + limb(0, 5.3, 0.3, 3.6, 6.2, 9.8, feather)
        mesh += limb(0, -5.6, 2.2, 1.6, 6.9, 9.1, tip)
    if burning:
        mesh += limb(0, -2.5, 2.6, 5, 6.7, 9.3, paint("#ff8a1e", glow=True))
    return Figure((mesh + limb(0, -7, 1.2, 1.6, 7.4, 8.6, tip)).turned(0, climb, (0, 8, 0)))


def item(name: str, blocks: Modeller) -> Figure:
    """A block is a small copy of itself; anything else is a gem in a colour of its own."""
    if name in _BALLS:
        return round_thing(name)
    if find_block_type(name) and len(mesh := blocks.mesh(block_state(name))):
        return Figure(_centred(mesh).moved(0, 1, 0), 20, 20, 360)
    colors = [color for dye, color in DYES.items() if dye not in ("black", "gray")]
    known = {"diamond": "#6ceee2", "emerald": "#3ddc70", "gold_ingot": "#ffd93f", "iron_ingot": "#ebedf0"}
    color = known.get(name, colors[zlib.crc32(name.encode()) % len(colors)])
    return Figure(limb(0, 0, 10, 3, 3, 13, Skin("metal", color)).turned(2, 45, (0, 8, 0)))


def item_frame(name: str, facing: Direction, held: str, rotation: int, blocks: Modeller) -> Figure:
    """Built as deep as it is wide, and flattened by its box. A pointer shows how far the item is turned."""
    wood = paint("#5fd6b0", glow=True) if name.startswith("glow") else Skin("planks", "#c9a66b")
    rails = pair(7.2, 1, 1.6, 14, 0, 16, wood) + merged(limb(0, 1, 12.8, 14, y, y + 1.6, wood) for y in (0, 14.4))
    mesh = rails + limb(0, 5, 12.8, 6, 1.6, 14.4, Skin("fibres", "#8a5a3c"))
    if held:
        shown = item(held, blocks).mesh
        low, high = shown.bounds[1], shown.bounds[4]
        shown = shown.moved(0, 8 - (low + high) / 2, 0).scaled(7.6 / max(high - low, 12), (0, 8, 0))
        pointer = limb(0, -1, 1.5, 9, 12.2, 13.7, paint("#ffffff", glow=True))
        mesh += (shown.moved(0, 0, -2) + pointer).turned(2, 45 * rotation, (0, 8, 0))
    return Figure(_centred(mesh.moved(8, 0, 8).facing(facing)), yaw_step=360)


def _tub(width: float, length: float, floor: float, top: float, wall: float, skin: Skin) -> Mesh:
    sides = pair((width - wall) / 2, 0, wall, length, floor + wall, top, skin)
    ends = merged(limb(0, z * (length - wall) / 2, width - 2 * wall, wall, floor + wall, top, skin) for z in (-1, 1))
    return limb(0, 0, width, length, floor, floor + wall, skin) + sides + ends


def _cargo(name: str, scale: float, height: float, z: float, blocks: Modeller) -> Mesh:
    block = next((block for word, block in _CARGO.items() if word in name), None)
    return _centred(blocks.mesh(block_state(block))).scaled(scale, ORIGIN).moved(0, height, z) if block else NOTHING


def boat(name: str, blocks: Modeller) -> Figure:
    planks, bark = wood_of(name) or WOODS["oak"]
    skin = Skin("planks", planks)
    hull = _tub(14, 19, 0, 3 if name.endswith("raft") else 7, 1.4, skin) + limb(0, -10.2, 8, 1.4, 2, 8, skin)
    oar = limb(0, 0, 0.8, 9, 6.8, 7.6, paint(bark)) + limb(0, 5, 0.6, 3.4, 6, 8.4, paint(planks))
    oars = merged(oar.turned(1, side * 24, ORIGIN).moved(side * 7, 0, 0) for side in (-1, 1))
    return Figure(hull + oars + limb(0, 0, 11.2, 3, 3.6, 4.6, skin) + _cargo(name, 0.48, 1.4, 4.6, blocks), 22, 9)


def minecart(name: str, blocks: Modeller) -> Figure:
    wheels = merged(pair(5.6, z, 1.4, 3, 0, 3, paint("#33353b")) for z in (-4.4, 4.4))
    # A loaded cart has lower sides, so that its load shows from any angle.
    cargo = _cargo(name, 0.56, 2.2, 0, blocks).scaled((1.04, 1, 1.25), ORIGIN)
    tub = _tub(12, 15.4, 1.2, 4.4 if len(cargo) else 9.6, 1.2, Skin("metal", "#a3a7b0"))
    return Figure(wheels + tub + cargo, 15.68, 11.2)
