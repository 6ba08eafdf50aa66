"""Runs a tick of the machine without its guests, and notes all that would have concerned them."""

from collections.abc import Sequence
from typing import Any

from sandbox.physics.core.geometry import Box, Cell
from sandbox.physics.gameplay.families import create_entity
from sandbox.physics.sharing.guests import Cast
from sandbox.physics.sharing.passage import Contact, Passage, Push, Scenery, Script, Stage, Zone
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.entity_kinds import EntityKind
from sandbox.physics.state.level import Level
from sandbox.physics.state.level_parts.block_entities import MovingBlock
from sandbox.physics.state.level_parts.block_store import BlockStore
from sandbox.physics.state.notices import Event
from sandbox.physics.state.part import Outlook
from sandbox.physics.state.setup import Action
from sandbox.physics.state.world import World
from sandbox.physics.tick.actions import run_action
from sandbox.physics.tick.phases import run_tick


class Absentee(Entity):
    """Keeps a guest's place in the ticking order. No search finds it."""

    def __init__(self, entity_id: str, kind: EntityKind) -> None:
        super().__init__(entity_id, kind)
        self.solid = create_entity(entity_id, kind).solid

    def tick(self, level: Level) -> None:
        assert isinstance(level, MachineLevel)
        stage = Stage("turn")
        stage.guest = self.id
        level.recorder.add(stage, self)

    def state(self, outlook: Outlook) -> dict[str, Any]:
        return {"absent": self.id, "kind": self.kind.name}


class MachineLevel(Level):
    def __init__(self, world: World, recorder: "Recorder") -> None:
        super().__init__(world, world.home.dimension)
        self.recorder = recorder
        for name, part in world.home.parts().items():
            setattr(self, name, part)
        world.home, world.levels = self, {self.dimension: self}

    def entities_in(self, box: Box, besides: Entity | None = None) -> list[Entity]:
        found = super().entities_in(box, besides)
        self.recorder.searched.append(box)
        self.recorder.finds += len(found)
        return found

    def targets_in(self, box: Box, projectile: Entity) -> list[Entity]:
        self.recorder.searched.append(box)
        return super().targets_in(box, projectile)

    def bodies_in(self, box: Box, besides: Entity) -> list[Entity]:
        self.recorder.reaches.add(box)
        return super().bodies_in(box, besides)

    def run_push(self, push: Push, cell: Cell, block: MovingBlock) -> None:
        recorder = self.recorder
        first, finds = len(recorder.searched), recorder.finds
        push(self, cell, block)
        if recorder.finds == finds:  # Otherwise its searches count as any others.
            stage = Stage("push")
            stage.push, stage.pushed = (push, cell, block), recorder.searched[first:]
            del recorder.searched[first:]
            recorder.add(stage, None)

    def note_box(self, entity: Entity) -> None:
        super().note_box(entity)
        self.recorder.see(entity)

    def change_section(self, entity: Entity) -> None:
        super().change_section(entity)
        self.recorder.arrivals.append(entity.id)

    def admit(self, entity: Entity) -> None:
        owner: str | None = getattr(entity, "owner", None)
        if entity.id in self.recorder.cast.guests or owner in self.recorder.cast.guests:
            raise Contact
        super().admit(entity)
        self.recorder.arrivals.append(entity.id)

    def disturb(self, cell: Cell | None) -> None:
        super().disturb(cell)
        self.recorder.changed.add(cell)

    def note_draw(self) -> None:
        raise Contact  # The number depends on the run's seed.


class Recorder:
    """It takes the world over. After a `Contact` both are useless."""

    def __init__(self, world: World, cast: Cast) -> None:
        self.world, self.cast = world, cast
        self.level = MachineLevel(world, self)
        self.size = 0  # Roughly the bytes of the latest passage.
        self.finds = 0
        self.searched: list[Box] = []
        self.changed: set[Cell | None] = set()
        self.arrivals: list[str] = []
        self.reaches: set[Box] = set()
        self._crowd: set[Box] = set()
        self._stages: list[Stage] = []
        self._script: Script = ()
        self._shows_pushes = False
        self._blocks: BlockStore | None = None
        self._zones = [Zone(frozenset()), Zone(frozenset())]

    def record(self, actions: Sequence[Action], script: Script, shows_pushes: bool) -> Passage:
        self._stages, self._script, self._shows_pushes = [], script, shows_pushes
        self.reaches, self._crowd, self.size = set(), set(), 1000
        self.world.notices = self.world.notices[:0]  # Given `()`, mypyc would insist that it stays empty.
        events: list[Event] = []  # Of the actions.
        self.world.events = events
        self._survey()
        for index, action in enumerate(actions):
            side = self.cast.role_of(action)[0]
            if side == "both":
                raise Contact
            if side == "machine":
                run_action(self.level, action)
            else:
                self._make_way_for(index, action)
        run_tick(self.world)
        self.add(Stage("end"), None)
        self._survey()
        for index, boxes in enumerate([self._crowd, self.reaches]):
            if boxes != self._zones[index].boxes:
                self._zones[index] = Zone(frozenset(boxes))
                self.size += 500 + 400 * len(boxes)
        passage = Passage(self._stages, self._zones[0], self._zones[1], self.world.notices)
        if self.cast.watches_blocks:
            passage.events = [event for event in events + self.world.events if not isinstance(event.subject, str)]
        return passage

    def add(self, stage: Stage, guest: Entity | None) -> None:
        stage.searched, stage.changed, stage.arrivals = self.searched, list(self.changed), self.arrivals
        self.searched, self.changed, self.arrivals = [], set(), []
        self.size += 600 + 200 * len(stage.searched) + 80 * len(stage.changed)
        if stage.kind != "end" and (stage.kind != "push" or self._shows_pushes):
            stage.scenery = self._scenery()
        self._stages.append(stage)
        for index, cell in self._script:
            if index == len(self._stages) - 1:
                # Only a hopper asks who has set it off, and `_survey` keeps those apart from guests.
                level = self.level
                level.updates.trigger(level, guest or next(iter(level.entities.values())), cell)
                self.add(Stage("triggered"), guest)
                break

    def see(self, entity: Entity) -> None:
        if entity.section is not None and entity.id not in self.cast.owners:
            self._crowd.add(entity.box)

    def _survey(self) -> None:
        level = self.level
        has_hoppers = len(level.block_entities.tickers) > len(level.moving)
        for entity in level.entities.values():
            self.see(entity)
            if entity.dream is not None:
                self.reaches.add(entity.dream.reach)
            # An idle hopper makes no search that would show such a guest to be in its way.
            if has_hoppers and isinstance(entity, Absentee) and (entity.kind.traits.loose_item or entity.kind.slots):
                raise Contact

    def _make_way_for(self, index: int, action: Action) -> None:
        stage, level, keys = Stage("action"), self.level, action.keys
        stage.action = index
        self.add(stage, None)
        if action.do == "spawn" or (action.do == "throw" and keys["id"] in level.entities):
            absentee = Absentee(keys["as" if action.do == "throw" else "id"], keys["type"])
            if absentee.id in level.entities:
                raise Contact
            level.entities[absentee.id], absentee.dimension = absentee, level.dimension
            level.population.solid += absentee.solid
            self.world.clock.entities_created += 1
            if absentee.solid:
                level.disturb(None)

    def blocks(self) -> BlockStore:
        """A copy that nothing will write to."""
        level, earlier = self.level, self._blocks
        if earlier is None or earlier.revision != level.blocks.revision:
            self._blocks = level.blocks.copy()
            self._blocks.final_as = object()
            shared = earlier.sections if earlier else level.blocks.sections
            written = sum([ids is not shared.get(key) for key, ids in level.blocks.sections.items()])
            self.size += 4000 + 60 * len(shared) + 8300 * written
        assert self._blocks is not None
        return self._blocks

    def _scenery(self) -> Scenery:
        scenery = Scenery(self.level, self.blocks(), self.cast.owners)
        self.size += 2000 + self.level.updates.size() + scenery.block_entities.size() + 2500 * len(scenery.owners)
        return scenery
