"""The portal step of an entity's base tick (`tickPortalTeleportation` / `handlePortal`), and the crossing itself."""

import math
from typing import Final

from sandbox.physics.core.dimensions import NETHER, OVERWORLD
from sandbox.physics.core.geometry import Cell, Vec3, added, subtracted
from sandbox.physics.core.java import f32, table_cos, table_sin
from sandbox.physics.core.rules import Rules
from sandbox.physics.gameplay.dimensions import exits
from sandbox.physics.gameplay.dimensions.openings import PORTAL, box_of, cells_of, largest_rectangle
from sandbox.physics.gameplay.dimensions.tickets import place_ticket
from sandbox.physics.motion.portal_contact import full_cooldown, may_cross
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.level import Level
from sandbox.physics.steps.travel_steps import ExitSearch, PortalEntry, PortalExit, PortalWait

PLAYERS_WAIT: Final = 80
_MOST_RIVALS: Final = 8


def portal_step(level: Level, entity: Entity) -> bool:
    """Whether the entity has crossed, which ends its tick."""
    if entity.portal_cooldown > 0:
        entity.portal_cooldown -= 1
    cell, entity.portal_cell = entity.portal_cell, None
    if cell is None or not may_cross(level, entity):
        entity.portal_time = max(entity.portal_time - 4, 0)
        return False
    if entity.kind.traits.steered and entity.portal_time < PLAYERS_WAIT:
        entity.portal_time += 1
        if trace := level.tracer:
            trace.note(entity.id, PortalWait(entity.portal_time, PLAYERS_WAIT))
        return False
    entity.portal_cooldown = full_cooldown(level, entity)
    return _cross(level, entity, cell)


def _cross(level: Level, entity: Entity, cell: Cell) -> bool:
    rules, dimension = level.rules, OVERWORLD if level.dimension == NETHER else NETHER
    if not rules.portals_keep_place:
        level.warn("Before 1.16.2 the game places {entity} in the exit portal in another way.", entity=entity.id)
    place, axis = exits.Place(0.5, 0.0, 0.0), "x"  # If the portal has broken since the contact.
    if level.blocks.at(cell).name == PORTAL:
        entry = largest_rectangle(level.blocks, cell)
        place, axis = exits.place_in(entry, entity, rules), entry.axis
        if trace := level.tracer:
            trace.note(entity.id, PortalEntry(box_of(entry), entity.pos, place.along, place.up, place.across))
    found = _find_exit(level, entity, dimension)
    if found is None:
        return False
    other = level.world.levels[dimension]
    portal = largest_rectangle(other.blocks, found)
    aimed = exits.position_in(portal, entity, place)
    pos = exits.free_position(other, entity, aimed) if rules.portal_exit_avoids_blocks else aimed
    turned, start, party = portal.axis != axis, entity.pos, entity.with_riders(level)
    level.transfer(party, other, [pos, *[added(pos, subtracted(rider.pos, start)) for rider in party[1:]]])
    for member in party:
        if not member.kind.traits.steered:
            member.recreate(other)
        if turned:
            _turn(member, rules)
    if trace := level.tracer:
        step = PortalExit(
            dimension, box_of(portal), pos, subtracted(pos, aimed), turned, entity.vel, entity.portal_cooldown
        )
        trace.note_in(dimension, entity.id, step, *[rider.id for rider in party[1:]])
    if rules.portal_tickets:
        place_ticket(other, "portal", found, entity)
        if rules.pearl_tickets and entity.kind.name == "ender_pearl" and entity.cell[::2] != found[::2]:
            place_ticket(other, "portal", entity.cell, entity)
    other.mark("portal", entity.id)
    return True


def _find_exit(level: Level, entity: Entity, dimension: str) -> Cell | None:
    rules, other = level.rules, level.world.levels.get(dimension)
    target, radius = exits.scaled_target(entity, dimension), exits.search_radius(dimension, rules)
    nearest: list[Cell] = []  # Of each portal.
    if other is not None:
        seen: set[Cell] = set()
        for cell in exits.portal_cells_near(other.blocks, target, radius, rules):
            if cell not in seen and len(nearest) <= _MOST_RIVALS:
                nearest.append(cell)
                seen.update(cells_of(largest_rectangle(other.blocks, cell)))
    found = nearest[0] if nearest else None
    if found is None:
        level.warn(
            "{entity} finds no portal within {radius} blocks of {cell} in {dimension}, and stays. "
            "The game may build one there.",
            entity=entity.id, radius=radius, cell=target, dimension=dimension,
        )  # fmt: skip
    elif len(nearest) > 1 and exits.exit_rank(found, target, rules) == exits.exit_rank(nearest[1], target, rules):
        level.warn(
            "The portals at {cell} and {other} are equally near for {entity}. The game may choose the second.",
            cell=found, other=nearest[1], entity=entity.id,
        )  # fmt: skip
    if trace := level.tracer:
        step = ExitSearch(dimension, target, radius, found, nearest[1:])
        trace.note_in(level.dimension if other is None else dimension, entity.id, step)
    return found


def _turn(entity: Entity, rules: Rules) -> None:
    """A quarter turn, whichever of the two portals lies along X."""
    old_yaw, entity.yaw = entity.yaw, f32(entity.yaw + 90.0)
    x, y, z = entity.vel
    if rules.portal_turns_by_yaw:
        angle = f32(math.radians(f32(old_yaw - entity.yaw)))
        cos, sin = table_cos(angle, rules.double_sine_index), table_sin(angle, rules.double_sine_index)
        entity.set_velocity(Vec3(x * cos + z * sin, y, z * cos - x * sin))
    else:
        entity.set_velocity(Vec3(z, y, -x))
