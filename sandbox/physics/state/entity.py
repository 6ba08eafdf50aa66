"""What every entity has. A family's module adds its own state and its `tick`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Final, Literal

from sandbox.physics.core.dimensions import OVERWORLD
from sandbox.physics.core.geometry import ZERO, Box, Cell, Vec3, cell_of, length_squared, new_tuple
from sandbox.physics.core.java import JavaRandom, f32, generator_for
from sandbox.physics.core.namespaces import namespaced
from sandbox.physics.state.dream import Dream
from sandbox.physics.state.entity_kinds import EntityKind, Size
from sandbox.physics.state.part import Outlook, attributes_of

if TYPE_CHECKING:
    from sandbox.physics.state.level import Level

_KEYS_SET_BY_HAND: Final = frozenset(
    ["dimension", "id", "type", "pos", "vel", "vehicle", "effects", "stuck_multiplier"]
)
_FLOAT32_KEYS: Final = frozenset(["yaw", "pitch", "health"])
_REPORTED: Final = (
    "pos", "vel", "on_ground", "piston_movement_delta", "supporting_block",
    "health", "sprinting", "server_vel", "in_ground", "fuse", "gliding", "dimension", "frozen",
)  # fmt: skip
RIDE_COOLDOWN: Final = 60

# Only a ticking entity has its own tick. The game freezes those in lazy chunks, which blasts and pistons still reach.
# An inert entity is only drawn, and nothing finds it. Sleep is no rule of the game, and no activity: see `sleep.py`.
Activity = Literal["ticking", "frozen", "inert"]
FOREVER: Final = 1 << 40  # Ticks.


class Entity:
    """Every attribute but `generator` is immutable, and other entities are held by id. So a copy is flat."""

    def __init__(self, entity_id: str, kind: EntityKind) -> None:
        self.id = entity_id
        self.kind = kind
        self.entity_id = 0  # The game's number.
        self.living = False
        self.solid = False  # A boat or a shulker. It never changes, unlike `is_solid`.
        self.width, self.height, self.eye_height = kind.size
        self.step_height = kind.step_height

        self.dimension = OVERWORLD
        self.x = self.y = self.z = 0.0
        self.vx = self.vy = self.vz = 0.0
        self.box: Box = (0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
        self.yaw = self.pitch = 0.0
        self.activity: Activity = "ticking" if kind.traits.simulated else "inert"
        self.dream: Dream | None = None  # While it is asleep.
        self.section: Cell | None = None  # None for one that no search finds.
        self.age = 0
        self.earlier_age = 0  # From before it was last re-created. Lifetimes count it.
        self.on_disk = False  # It is frozen in a chunk that has been saved and dropped.
        self.removed = False
        self.no_gravity = self.no_clip = self.invulnerable = self.sneaking = False

        self.on_ground = self.horizontal_collision = self.vertical_collision = False
        self.fall_distance = 0.0
        self.stuck_multiplier: Vec3 | None = None  # Yarn: `movementMultiplier`.
        self.supporting_block_pos: Cell | None = None
        self.ground_without_block = False
        self.landing_block_pos: Cell | None = None  # Only for show: the last move's, if it was blocked on Y.
        self.last_move: tuple[float, float, float] = (0.0, 0.0, 0.0)
        # Where the last move began and whether it took Z before X, until block contact has followed it.
        self.way: tuple[float, float, float, bool] | None = None
        self.piston_movement_delta = ZERO  # This tick's logical displacement by pistons.
        self.piston_displacement = ZERO  # Only for show: the actual one.

        self.touching_water = False
        self.water_depth = self.lava_depth = 0.0
        self.portal_cell: Cell | None = None  # The one touched since its last portal step.
        self.portal_cooldown = self.portal_time = 0
        self.vehicle: str | None = None
        self.passengers: tuple[str, ...] = ()
        self.may_board_at = 0  # An age.
        self.generator: JavaRandom | None = None

    @property
    def pos(self) -> Vec3:
        return new_tuple(Vec3, (self.x, self.y, self.z))

    @property
    def vel(self) -> Vec3:
        return new_tuple(Vec3, (self.vx, self.vy, self.vz))

    @property
    def cell(self) -> Cell:
        return cell_of(self.x, self.y, self.z)

    @property
    def supporting_block(self) -> Cell | None:
        return self.supporting_block_pos

    def tick(self, level: "Level") -> None:
        """An inert entity does nothing."""

    def copy(self) -> "Entity":
        if hasattr(self, "__dict__"):
            twin = object.__new__(type(self))
            vars(twin).update(vars(self))
        else:  # A compiled class.
            twin = type(self)(self.id, self.kind)
            for name, value in attributes_of(self).items():
                setattr(twin, name, value)
        twin.generator = self.generator.copy() if self.generator else None
        return twin

    def state(self, outlook: Outlook) -> dict[str, Any]:
        """All that decides its later ticks. Every attribute counts unless it is named here or in a subclass."""
        state = dict(attributes_of(self))
        state["kind"], state["dream"] = self.kind.name, None
        state["piston_movement_delta"] = state["piston_displacement"] = None  # The next tick starts by clearing them.
        if not outlook.chance:
            state["generator"] = None
        if not outlook.acted_on:
            state["age"], state["may_board_at"] = self.age_that_matters(), max(self.may_board_at - self.age, 0)
        return state

    def age_that_matters(self) -> int:
        """Less for a family whose tick stops reading the age. Sweeps then share more of their runs."""
        return self.age

    def may_sleep_for(self, level: "Level") -> int:
        """For how many ticks its tick will read neither its age, beyond the place in a cycle, nor the game time."""
        return 0

    def watched_box(self) -> Box:
        """Where it looks for bodies now and then. Where it looks in every cycle is found by watching it."""
        return self.box

    def configure(self, level: "Level", keys: Mapping[str, Any]) -> None:
        """Take the keys of a scene, a `spawn` or a `set`. Like the game, ignore those of other families."""
        level.wake(self)
        for key, value in keys.items():
            if key not in _KEYS_SET_BY_HAND and hasattr(self, key):
                setattr(self, key, f32(value) if key in _FLOAT32_KEYS else value)
        if "vel" in keys:
            self.vx, self.vy, self.vz = keys["vel"]
        if "stuck_multiplier" in keys:
            multiplier = keys["stuck_multiplier"]
            self.stuck_multiplier = multiplier if length_squared(multiplier) > 1e-7 else None
        resized = self.take_size(self.current_size(level))
        if resized or "pos" in keys:
            x, y, z = keys.get("pos", self.pos)
            level.place(self, x, y, z)

    def enter_world(self, level: "Level", keys: Mapping[str, Any]) -> None:
        """Called once, after the first `configure`."""

    def recreate(self, level: "Level") -> None:
        """After a portal or a reload the game makes a new entity, from only what it saves."""
        level.world.clock.entities_created += 1
        self.entity_id = level.world.clock.entities_created
        self.earlier_age, self.age, self.may_board_at = self.earlier_age + self.age, 0, 0
        self.stuck_multiplier = self.supporting_block_pos = self.landing_block_pos = self.portal_cell = None
        self.horizontal_collision = self.vertical_collision = self.ground_without_block = self.touching_water = False
        self.water_depth = self.lava_depth = 0.0

    def current_size(self, level: "Level") -> Size:
        return self.kind.size

    def take_size(self, size: Size) -> bool:
        changed = size != (self.width, self.height, self.eye_height)
        self.width, self.height, self.eye_height = size
        return changed

    def box_at(self, x: float, y: float, z: float) -> Box:
        half = self.width * 0.5  # Halving a float32 is exact.
        return (x - half, y, z - half, x + half, y + self.height, z + half)

    def set_velocity(self, velocity: Vec3) -> None:
        self.vx, self.vy, self.vz = velocity

    def scale_velocity(self, x: float, y: float, z: float) -> None:
        self.vx *= x
        self.vy *= y
        self.vz *= z

    def random(self, level: "Level") -> JavaRandom:
        level.note_draw()
        if self.generator is None:
            self.generator = generator_for(level.world.seed, self.id)
        return self.generator

    def gravity(self, level: "Level") -> float:
        return 0.0

    def vertical_air_drag(self) -> float:
        """Only the bounce from 26.2 asks."""
        return f32(0.98)

    def is_solid(self) -> bool:
        """Whether it stops every other entity's `move`."""
        return self.solid

    def is_pushable(self, level: "Level") -> bool:
        return False

    def is_hittable(self) -> bool:
        """`canBeHitByProjectile`."""
        return False

    def ignores_pistons(self) -> bool:
        return False

    def ignores_explosions(self) -> bool:
        return False

    def collides_with(self, level: "Level", other: "Entity") -> bool:
        """Whether `other` stops this entity's `move`."""
        return other.is_solid()

    def hurt(self, level: "Level", amount: float) -> bool:
        """Whether the damage landed."""
        return False

    def is_fireproof(self) -> bool:
        return False

    def is_burning(self) -> bool:
        """Known only for projectiles, which then set off TNT."""
        return False

    def feel(self, level: "Level", block: str) -> None:
        """It touches a block that may set it alight or put it out."""

    def scorch(self, level: "Level", amount: float) -> bool:
        """As `hurt`, by fire or a blast."""
        return self.hurt(level, amount)

    def land(self, level: "Level", cell: Cell) -> float:
        """Called on landing with a fall distance. Returns the damage taken."""
        return 0.0

    def feel_bubble_surface(self, downward: bool) -> bool:
        """Whether the entity has a rule of its own for the top of a bubble column."""
        return False

    def root_vehicle(self, level: "Level") -> "Entity":
        root = self
        while root.vehicle is not None:
            root = level.entities[root.vehicle]
        return root

    def with_riders(self, level: "Level") -> "list[Entity]":
        party = [self]
        for member in party:  # The list grows on the way.
            party.extend([level.entities[rider] for rider in member.passengers])
        return party

    def rides_with(self, level: "Level", other: "Entity") -> bool:
        if self.vehicle is None and other.vehicle is None:
            return self.id == other.id
        return self.root_vehicle(level) is other.root_vehicle(level)

    def mount(self, level: "Level", vehicle: "Entity") -> None:
        carrier = vehicle
        while carrier is not self and carrier.vehicle is not None:
            carrier = level.entities[carrier.vehicle]
        if carrier is self:
            level.warn("{entity} cannot ride {vehicle}, which it carries.", entity=self.id, vehicle=vehicle.id)
            return
        self.dismount(level)
        level.wake(self)
        level.wake(vehicle)
        self.vehicle = vehicle.id
        vehicle.passengers = (*vehicle.passengers, self.id)

    def dismount(self, level: "Level") -> None:
        if self.vehicle is not None:
            vehicle = level.entities[self.vehicle]
            level.wake(vehicle)
            vehicle.passengers = tuple(rider for rider in vehicle.passengers if rider != self.id)
            self.vehicle = None
            self.may_board_at = self.age + RIDE_COOLDOWN

    def eject_passengers(self, level: "Level") -> None:
        for rider in self.passengers:
            level.entities[rider].dismount(level)

    def seat(self, level: "Level", rider: "Entity") -> Vec3:
        """The point on which a passenger sits."""
        return Vec3(self.x, self.y + self.height, self.z)

    def fields(self) -> dict[str, Any]:
        """All that a debugger shows. An entity's keys never change."""
        fields: dict[str, Any] = {
            "type": self.kind.name,
            "family": self.kind.family,
            "pos": self.pos,
            "vel": self.vel,
            "box": self.box,
            "yaw": self.yaw,
            "pitch": self.pitch,
            "on_ground": self.on_ground,
            "horizontal_collision": self.horizontal_collision,
            "vertical_collision": self.vertical_collision,
            "piston_movement_delta": self.piston_movement_delta,
            "piston_displacement": self.piston_displacement,
            "supporting_block": self.supporting_block_pos,
            "landing_block": self.landing_block_pos,
            "stuck_multiplier": self.stuck_multiplier,
            "fall_distance": self.fall_distance,
            "water_depth": self.water_depth,
            "lava_depth": self.lava_depth,
            "vehicle": self.vehicle,
            "dimension": self.dimension,
            "frozen": self.activity == "frozen",
            "portal_cooldown": self.portal_cooldown,
        }
        fields.update(self.own_fields())
        return fields

    def own_fields(self) -> dict[str, Any]:
        return {}

    def report(self) -> dict[str, Any]:
        """The fields of `sandbox run --json`."""
        fields = self.fields()
        report: dict[str, Any] = {"type": namespaced(self.kind.name)}
        for key in _REPORTED:
            if key in fields:
                report[key] = list(fields[key]) if isinstance(fields[key], tuple) else fields[key]
        return report
