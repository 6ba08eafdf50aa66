"""The whole state of a run at one moment: a clock, and a level for each dimension."""

from collections.abc import Callable

from sandbox.physics.core.rules import Rules
from sandbox.physics.state.clock import Clock
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.entity_kinds import EntityKind
from sandbox.physics.state.knockback_profile import KnockbackProfile
from sandbox.physics.state.level import Level
from sandbox.physics.state.notices import Event, Notice
from sandbox.physics.state.part import Difference, Outlook, Part
from sandbox.physics.state.setup import Action


class World:
    """Make one with `tick.phases.start_world`."""

    def __init__(
        self,
        rules: Rules,
        seed: int,
        create: Callable[[str, EntityKind], Entity],
        home: str,
        bounded: bool = False,
        original_home: Level | None = None,
    ) -> None:
        # What the run was given. A tick changes none of it.
        self.rules = rules
        self.seed = seed
        self.create = create
        self.bounded = bounded
        self.simulation_distance: int | None = None
        self.knockback: KnockbackProfile | None = None
        self.actions: dict[int, list[Action]] = {}  # By tick.

        self.clock = Clock()
        self.home = Level(self, home, original_home)  # The scene's own dimension.
        self.levels = {home: self.home}  # In ticking order.

        self.strays: list[Entity] = []  # Within a tick: those that may have changed chunk, to be frozen or thawed.

        # What the run reports. Only controllers read it.
        self.events: list[Event] = []  # Of the latest tick.
        self.notices: tuple[Notice, ...] = ()  # Of the whole run.

    @property
    def time(self) -> int:
        return self.clock.time

    @property
    def entities(self) -> dict[str, Entity]:
        """Of every dimension, in ticking order."""
        if len(self.levels) == 1:
            return self.home.entities
        return {name: entity for level in self.levels.values() for name, entity in level.entities.items()}

    def find(self, entity_id: str) -> Entity | None:
        """In whichever dimension."""
        for level in self.levels.values():
            entity = level.entities.get(entity_id)
            if entity is not None:
                return entity
        return None

    def parts(self) -> dict[tuple[str, str], Part]:
        """By dimension and name."""
        parts: dict[tuple[str, str], Part] = {("", "clock"): self.clock}
        for dimension, level in self.levels.items():
            parts.update({(dimension, name): part for name, part in level.parts().items()})
        return parts

    def copy(self) -> "World":
        twin = World(self.rules, self.seed, self.create, self.home.dimension, self.bounded, self.home)
        twin.simulation_distance = self.simulation_distance
        twin.knockback, twin.actions = self.knockback, self.actions
        twin.events, twin.notices = self.events.copy(), self.notices
        twin.clock, twin.levels = self.clock.copy(), {}
        for dimension, level in self.levels.items():
            twin.levels[dimension] = twin.home if level is self.home else Level(twin, dimension, level)
        return twin

    def copy_size(self) -> int:
        """Roughly the bytes that keeping a copy costs."""
        return sum([part.size() for part in self.parts().values()])

    def digest(self, start: "World", outlook: Outlook | None = None) -> bytes:
        """Equal for two worlds that will go on alike if given alike. `start` is any one world that resembles both."""
        import hashlib  # It loads OpenSSL, which would add a twentieth to a short run.

        digest, starting = hashlib.blake2b(digest_size=20), start.parts()
        for key, part in self.parts().items():
            digest.update(part.digest(outlook or Outlook(self.time), starting.get(key) or type(part)()))
        if self.clock.controllers:  # They have yet to see these.
            digest.update(repr([event[1:] for event in self.events]).encode())
        return digest.digest()

    def differences(self, other: "World") -> list[tuple[str, Difference]]:
        """Each with its dimension. A level that one of the two lacks counts as empty."""
        mine, theirs = self.parts(), other.parts()
        found: list[tuple[str, Difference]] = []
        for key, part in (mine | theirs).items():
            first, second = mine.get(key) or type(part)(), theirs.get(key) or type(part)()
            found += [(key[0], difference) for difference in first.compare(second, Outlook(self.time))]
        return found
