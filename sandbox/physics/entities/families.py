"""The class for each family of entities."""

from typing import Final

from sandbox.physics.entities.armor_stand import ArmorStand
from sandbox.physics.entities.boat import Boat
from sandbox.physics.entities.entity import Entity
from sandbox.physics.entities.falling_block import FallingBlock
from sandbox.physics.entities.inert import Inert
from sandbox.physics.entities.item import Item
from sandbox.physics.entities.kinds import EntityKind
from sandbox.physics.entities.living import Living
from sandbox.physics.entities.minecart import Minecart
from sandbox.physics.entities.player import Player
from sandbox.physics.entities.tnt import Tnt
from sandbox.physics.projectiles.arrow import Arrow
from sandbox.physics.projectiles.bobber import Bobber
from sandbox.physics.projectiles.fireball import Fireball, WindCharge
from sandbox.physics.projectiles.thrown import Thrown

FAMILIES: Final[dict[str, type[Entity]]] = {
    "player": Player,
    "mob": Living,
    "armor_stand": ArmorStand,
    "tnt": Tnt,
    "falling_block": FallingBlock,
    "item": Item,
    "boat": Boat,
    "minecart": Minecart,
    "thrown": Thrown,
    "arrow": Arrow,
    "fireball": Fireball,
    "wind_charge": WindCharge,
    "bobber": Bobber,
    "inert": Inert,
}


def create_entity(entity_id: str, kind: EntityKind) -> Entity:
    return FAMILIES[kind.family](entity_id, kind)
