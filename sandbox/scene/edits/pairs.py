"""Blocks that take two cells: extended pistons, doors, beds and tall plants."""

from typing import NamedTuple

from sandbox.physics.core.block_state import BlockState, block_state
from sandbox.physics.core.geometry import DOWN, UP, Cell, Direction
from sandbox.physics.gameplay.pistons.stroke import PISTONS
from sandbox.physics.motion.collision_shapes import piston_head
from sandbox.physics.state.level_parts.block_store import BlockStore


class Partner(NamedTuple):
    side: Direction
    state: BlockState


def partner_of(state: BlockState) -> Partner | None:
    if state.type.inert:
        return None
    facing, half, part = state.facing, state.properties.get("half"), state.properties.get("part")
    if state.name in PISTONS and state.flag("extended"):
        return Partner(facing, piston_head(facing, False, state.name == "sticky_piston"))
    if state.name == "piston_head":
        base = "sticky_piston" if state.properties["type"] == "sticky" else "piston"
        return Partner(facing.opposite, block_state(base, {"facing": facing.name, "extended": "true"}))
    if half in ("lower", "upper"):
        return Partner(
            UP if half == "lower" else DOWN, state.with_value("half", "upper" if half == "lower" else "lower")
        )
    if part:
        is_foot = part == "foot"
        return Partner(facing if is_foot else facing.opposite, state.with_value("part", "head" if is_foot else "foot"))
    return None


def is_second_half(state: BlockState) -> bool:
    return state.name == "piston_head" or not {("half", "upper"), ("part", "head")}.isdisjoint(state.properties.items())


def other_half(blocks: BlockStore, cell: Cell) -> Cell | None:
    """Only if it is really there."""
    partner = partner_of(blocks.at(cell))
    if partner is None:
        return None
    there = blocks.at(partner.side.step(cell))
    back = partner_of(there)
    belongs = back and back.side is partner.side.opposite and there.name == partner.state.name
    return partner.side.step(cell) if belongs else None
