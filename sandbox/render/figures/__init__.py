"""A simple figure for every entity, to stand inside its box."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from sandbox.analysis.world_view import EntityView
from sandbox.physics.core.block_state import BlockState, block_state
from sandbox.physics.core.geometry import DIRECTIONS
from sandbox.render.figures import creatures, things
from sandbox.render.figures.parts import Figure
from sandbox.render.models.looks import Modeller

# A builder and its arguments. Entities with equal recipes are drawn together.
Recipe = tuple[Callable[..., Figure], tuple[Any, ...]]


def recipe_for(entity: EntityView, player_number: int, blocks: Modeller) -> Recipe:
    name, fields = entity.type, entity.fields
    match entity.family:
        case "player":
            shirt = creatures.SHIRTS[player_number % len(creatures.SHIRTS)]
            if fields.get("pose") in ("crawling", "swimming", "gliding"):
                return creatures.prone_player, (shirt, fields["pose"] == "gliding")
            return creatures.player, (shirt, bool(fields.get("sneaking")))
        case "armor_stand":
            return creatures.armor_stand, ()
        case "mob":
            return creatures.mob, (name,)
        case "tnt":
            return things.primed_tnt, (fields.get("fuse", 5) // 5 % 4 == 2, blocks)
        case "falling_block":
            block = fields.get("block")
            return things.block_figure, (block if isinstance(block, BlockState) else block_state("sand"), blocks)
        case "item":
            return things.item, (_item_name(fields.get("item", "")), blocks)
        case "boat":
            return things.boat, (name, blocks)
        case "minecart":
            return things.minecart, (name, blocks)
        case "arrow":
            x, y, z = entity.vel
            climb = math.degrees(math.atan2(y, math.hypot(x, z))) if x or y or z else fields.get("pitch", 0.0)
            climb = round(climb / 3.0) * 3.0 if math.isfinite(climb) else 0.0
            return things.arrow, (name, climb, fields.get("fire", 0) > 0)
        case "frame":
            facing = next(each for each in DIRECTIONS if each.name == fields["facing"])
            return things.item_frame, (name, facing, _item_name(fields["item"]), fields["rotation"], blocks)
        case "rocket":
            return things.rocket, ()
        case "wind_charge":
            return things.wind_charge, ()
        case "inert":
            return things.stand_in, ()
    return things.bottle if name.endswith(("potion", "bottle")) else things.round_thing, (name,)


def _item_name(item: object) -> str:
    return str(getattr(item, "item", item)).removeprefix("minecraft:")


def heading_of(entity: EntityView) -> float:
    """The yaw to draw it with. A projectile's own runs the other way, and a minecart's starts from east."""
    yaw = float(entity.fields.get("yaw", 0.0))
    if entity.family in ("arrow", "minecart") and (entity.vel.x or entity.vel.z):
        yaw = math.degrees(math.atan2(-entity.vel.x, entity.vel.z))
    elif entity.family == "arrow":
        yaw = -yaw
    elif entity.family == "minecart":
        yaw += 90.0
    return yaw if math.isfinite(yaw) else 0.0


@lru_cache(maxsize=512)
def figure_of(recipe: Recipe) -> Figure:
    return recipe[0](*recipe[1])
