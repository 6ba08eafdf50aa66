"""Block states. Each exists once, so compare them with `is`."""

import threading
from typing import Final

from sandbox.physics.core.block_types import BlockType, find_block_type, inert_block_type, modern_block_name
from sandbox.physics.core.geometry import DIRECTION_BY_NAME, NORTH
from sandbox.physics.core.namespaces import namespaced

# What a state asks of the physics. A world whose blocks never set a bit skips that work entirely.
HAS_WATER: Final = 1
HAS_LAVA: Final = 2
HAS_CONTACT: Final = 4
EXCEEDS_CELL: Final = 8
CHANGES_SPEED: Final = 16
CLIMBABLE: Final = 32
BOUNCES: Final = 64  # Only the shortcuts read it: they need ground with no bit set.

_ALWAYS_IN_WATER: Final = frozenset(["bubble_column", "kelp", "kelp_plant", "seagrass", "tall_seagrass"])
# Their shape depends on the place, the entity or the version: see `collision_shapes.py`.
_VARIABLE_SHAPES: Final = frozenset(
    ["moving_piston", "powder_snow", "scaffolding", "bamboo", "pointed_dripstone", "sulfur_spike",
     "lily_pad", "ladder", "farmland", "piston_head", "hopper"]
)  # fmt: skip


class BlockState:
    """`id` is what sections store. It is handed out on first use, so it means nothing to another process."""

    def __init__(self, state_id: int, block: BlockType, properties: dict[str, str]) -> None:
        self.id = state_id
        self.type = block
        self.name = block.name
        self.properties = properties
        self.is_air = block.name == "air"
        self.facing = DIRECTION_BY_NAME.get(properties.get("facing", ""), NORTH)
        self.shape = block.shape_of(properties)
        self.variable_shape = not block.inert and (block.name in _VARIABLE_SHAPES or "beds" in block.tags)
        self.is_plain_cube = self.shape.is_cube and not self.variable_shape
        self.exceeds_cell = self.shape.exceeds_cell or block.name == "moving_piston"
        self.fluid = _fluid_of(block, properties)  # "water", "lava" or ""
        level = int(properties["level"]) if self.fluid == block.name else 0
        self.fluid_is_source = bool(self.fluid) and level == 0
        self.fluid_is_falling = level >= 8
        self.fluid_amount = 0 if not self.fluid else 8 - level if level < 8 else 8
        # "double" is for slabs, and "closed" for shulker boxes, which count as shut even while their lid is up.
        self.conducts = properties.get("type") == "double" if block.conducts == "double" else bool(block.conducts)
        self.has_contact = block.entity_inside or block.name == "soul_sand"
        self.features = (
            HAS_WATER * (self.fluid == "water")
            | HAS_LAVA * (self.fluid == "lava")
            | HAS_CONTACT * self.has_contact
            | EXCEEDS_CELL * self.exceeds_cell
            | CHANGES_SPEED * (block.velocity_multiplier != 1.0)
            | CLIMBABLE * block.climbable
            | BOUNCES * (block.bounce > 0.0)
        )
        self._variants: dict[tuple[str, str], BlockState] = {}

    def flag(self, name: str) -> bool:
        return self.properties.get(name) == "true"

    def number(self, name: str) -> int:
        return int(self.properties[name])

    def with_value(self, name: str, value: str | int | bool) -> "BlockState":
        key = (name, str(value).lower())
        variant = self._variants.get(key)
        if variant is None:
            variant = self._variants[key] = block_state(self.name, self.properties | {name: key[1]})
        return variant

    @property
    def short(self) -> str:
        """As a person writes it: no namespace, and only the properties that are not the default."""
        changed = {key: value for key, value in self.properties.items() if self.type.defaults.get(key) != value}
        return _spelling(self.name, changed)

    def __str__(self) -> str:
        """As the game prints it: every property, in alphabetical order."""
        return _spelling(namespaced(self.name), self.properties)

    def __repr__(self) -> str:
        return self.short


def _spelling(name: str, properties: dict[str, str]) -> str:
    listed = ",".join(f"{key}={value}" for key, value in sorted(properties.items()))
    return f"{name}[{listed}]" if listed else name


def _fluid_of(block: BlockType, properties: dict[str, str]) -> str:
    if block.inert:
        return ""
    if block.name in ("water", "lava"):
        return block.name
    return "water" if block.name in _ALWAYS_IN_WATER or properties.get("waterlogged") == "true" else ""


STATES: Final[list[BlockState]] = []  # By id.
_by_spelling: Final[dict[tuple[str, bool], BlockState]] = {}
_interning: Final = threading.Lock()


def _intern(block: BlockType, properties: dict[str, str]) -> BlockState:
    key = (_spelling(block.name, properties), block.inert)
    with _interning:
        if key not in _by_spelling:
            if len(STATES) > 0xFFFF:
                raise ValueError("more than 65,536 different block states")
            STATES.append(BlockState(len(STATES), block, properties))
            _by_spelling[key] = STATES[-1]
        return _by_spelling[key]


def block_state(name: str, properties: dict[str, str] | None = None) -> BlockState:
    """The state of a known block; omitted properties take their defaults. Raises `ValueError` otherwise."""
    block = find_block_type(modern_block_name(name))
    if block is None:
        raise ValueError(f"unknown block {name}")
    for key, value in (properties or {}).items():
        if value not in block.properties.get(key, []):
            raise ValueError(f"{name} has no {key}={value}")
    return _intern(block, block.defaults | (properties or {}))


def inert_state(name: str, properties: dict[str, str] | None = None) -> BlockState:
    """A stand-in that keeps its spelling, is drawn, and takes no part in the physics."""
    return _intern(inert_block_type(name.removeprefix("minecraft:")), dict(properties or {}))


AIR: Final = block_state("air")
