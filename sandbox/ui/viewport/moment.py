"""What the 3D view shows at one moment, as a value that `stage.Stage` can draw at any size."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, NamedTuple

from sandbox.analysis.chunk_marks import chunk_at, chunk_marks, frozen_marks
from sandbox.analysis.legend import LOSERS, Entry, legend_of
from sandbox.analysis.marks import Mark, Role
from sandbox.analysis.navigation.playback import Playhead, dimension_at, view_at
from sandbox.analysis.navigation.walk import lineage
from sandbox.analysis.steps import describe
from sandbox.analysis.timeline import Cursor, Timeline
from sandbox.analysis.trails import entity_at, trail_marks, velocity_marks
from sandbox.analysis.world_view import WorldView
from sandbox.formats.game_data.sign_text import SIGN_FIELDS, Signs, sign_sides
from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.geometry import Cell, box_centre
from sandbox.physics.state.trace import Subject
from sandbox.render.bounds import ground_level, outermost_layer
from sandbox.render.camera import Camera
from sandbox.render.options import Cutaway, DrawOptions, Ghost
from sandbox.render.palette import ROLE_COLORS
from sandbox.scene import Scene
from sandbox.scene.edits.reuse import Reused

MAX_GHOST_TICKS = 10


@dataclass(frozen=True)
class Overlays:
    step: bool = True  # The marks of the step at the cursor.
    labels: bool = True
    caption: bool = True
    trails: bool = True
    velocity: bool = True
    ghosts: bool = False  # Of the selected entity, at earlier and later ticks.
    boxes: bool = True
    figures: bool = True
    fade_occluders: bool = True
    grid: bool = True
    chunk_levels: bool = True  # In a dimension whose chunks do not all tick.
    chunk_borders: bool = False  # In any.
    compass: bool = True
    legend: bool = True
    candidates: bool = True  # Those that a step tested, and that lost.
    hidden: frozenset[Role] = frozenset()  # More of the step's marks to leave out.
    ghost_ticks: int = 3
    cutaway: Cutaway | None = None


class Settled(NamedTuple):
    """The picture that a moving one comes to rest in. Labels keep the places that they have there."""

    view: WorldView
    marks: tuple[Mark, ...]
    camera: Camera


@dataclass(frozen=True)
class Moment:
    view: WorldView
    camera: Camera
    marks: tuple[Mark, ...] = ()
    options: DrawOptions = field(default_factory=DrawOptions)
    heading: str = ""  # Above the caption: where in the run this is.
    caption: str = ""
    labels: bool = True
    compass: bool = True
    chunks: bool = False
    legend: tuple[Entry, ...] = ()
    settled: Settled | None = None

    def all_marks(self) -> tuple[Mark, ...]:
        """With those of the chunks around wherever the camera now is."""
        if not self.chunks:
            return self.marks
        bottom = ground_level(self.view, self.camera)
        top = max(outermost_layer(self.view.blocks, 1, 1) or bottom, bottom + 4) + 4
        return (*self.marks, *chunk_marks(self.view, chunk_at(self.camera.target), bottom, top))

    def adding(
        self, marks: Iterable[Mark], ghosts: Iterable[Ghost] = (), blocks: Iterable[tuple[Cell, BlockState]] = ()
    ) -> "Moment":
        """The `blocks` are drawn as ghosts too."""
        own = self.options
        options = replace(own, ghosts=(*own.ghosts, *ghosts), ghost_blocks=(*own.ghost_blocks, *blocks))
        return replace(self, marks=(*self.marks, *marks), options=options)

    def with_options(self, **changes: Any) -> "Moment":
        return replace(self, options=replace(self.options, **changes))

    def with_signs_of(self, scene: Scene) -> "Moment":
        """A sign's text is carried by the scene, and is no part of its run."""
        return self.with_options(signs=_signs_in(scene, self.view.dimension))

    def following(self, entity_id: str | None) -> "Moment":
        """With the camera centred on an entity, if it is there."""
        entity = self.view.entities.get(entity_id or "")
        return replace(self, camera=replace(self.camera, target=box_centre(entity.box))) if entity else self


_SIDES = Reused(lambda nbt: None if SIGN_FIELDS.isdisjoint(nbt) else sign_sides(nbt))


@lru_cache(maxsize=2)
def _signs_in(scene: Scene, dimension: str) -> Signs:
    layout = scene.built.layouts.get(dimension)
    tags = layout.tags if layout else {}
    return {cell: sides for cell, sides in zip(tags, _SIDES.of_each(tags.values()), strict=True) if sides}


def moment_at(
    timeline: Timeline,
    playhead: Playhead,
    camera: Camera,
    overlays: Overlays,
    selected: Subject = None,
    dimension: str | None = None,
) -> Moment:
    """In the current language. With no `dimension`, it goes where the step or the selected entity is."""
    cursor = playhead.cursor
    dimension = dimension or dimension_at(timeline, playhead, selected) or timeline.setup.dimension
    view, node = view_at(timeline, playhead).seen_from(dimension), timeline.shallow_node(cursor)
    story = describe(node)
    hidden = overlays.hidden.union(() if overlays.candidates else LOSERS)
    marks = [mark for mark in story.marks if overlays.step and node.dimension == dimension and mark.role not in hidden]
    is_explained = bool(marks)
    marks += frozen_marks(view, selected) if view.chunk_areas else ()
    if overlays.trails:
        marks += trail_marks(timeline, playhead, view, selected)
    # A step's own arrows are easier to read alone.
    if overlays.velocity and not (overlays.step and story.marks):
        marks += velocity_marks(view, selected)
    options = DrawOptions(
        selected_entity=selected if isinstance(selected, str) else None,
        selected_cell=selected if isinstance(selected, tuple) else None,
        cutaway=overlays.cutaway,
        fade_occluders=overlays.fade_occluders,
        grid=overlays.grid,
        figures=overlays.figures,
        boxes=overlays.boxes,
        ghosts=tuple(_ghosts(timeline, view, selected, overlays.ghost_ticks)) if overlays.ghosts else (),
    )
    heading, caption = (heading_of(timeline, cursor), story.sentence) if overlays.caption else ("", "")
    chunks = overlays.chunk_borders or (overlays.chunk_levels and bool(view.chunk_areas))
    moment = Moment(view, camera, tuple(marks), options, heading, caption, overlays.labels, overlays.compass, chunks)
    if cursor.path and playhead.fraction < 1.0:
        moment = replace(
            moment, settled=Settled(view_at(timeline, Playhead(cursor)).seen_from(dimension), moment.marks, camera)
        )
    # Between steps the viewer has only trails and arrows, which would put a legend into every picture.
    has_legend = overlays.legend and (is_explained or not overlays.caption)
    return replace(moment, legend=legend_of(marks)) if has_legend else moment


def heading_of(timeline: Timeline, cursor: Cursor) -> str:
    """The tick, the entity or block in it, and the step."""
    node = timeline.shallow_node(cursor)
    steps = lineage(timeline.trace(cursor.tick), node.path) if cursor.path else [node]
    shown = steps if len(steps) <= 3 else [steps[0], steps[2], steps[-1]]
    return "  ›  ".join(describe(step).title for step in shown)


def _ghosts(timeline: Timeline, view: WorldView, selected: Subject, ticks: int) -> Iterator[Ghost]:
    entity = view.entities.get(selected) if isinstance(selected, str) else None
    if entity is None:
        return
    for offset in range(-ticks, ticks + 1):
        other = entity_at(timeline.history, entity, view.tick + offset)
        if offset and other and other.pos != entity.pos:
            yield Ghost(other, 0.5 - 0.3 * abs(offset) / ticks, ROLE_COLORS["before" if offset < 0 else "ghost"])
