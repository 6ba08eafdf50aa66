"""One frame as a value: its pictures and its words."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from sandbox.analysis.navigation.playback import Playhead
from sandbox.analysis.steps import describe
from sandbox.analysis.timeline import Cursor
from sandbox.features.teaching.insets import Inset
from sandbox.features.teaching.lesson import Readout, Words
from sandbox.features.teaching.runs import Side
from sandbox.features.teaching.shots import Shot
from sandbox.render.camera import Camera
from sandbox.render.options import Cutaway, Ghost
from sandbox.scene.schema.lessons.stops import HIDABLE
from sandbox.text import point, tr
from sandbox.ui.viewport.moment import Moment, Overlays, Settled, heading_of, moment_at


class Pane(NamedTuple):
    side: Side
    playhead: Playhead
    moment: Moment
    tag: str = ""  # In its corner.
    readout: Readout = ()
    insets: tuple[Inset, ...] = ()


class Slate(NamedTuple):
    panes: tuple[Pane, ...]
    words: Words


def with_overlays(overlays: Overlays, keys: Mapping[str, Any]) -> Overlays:
    """Changed by the `overlays` table of a stop or a clip."""
    changes = dict(keys)
    if cut := keys.get("cutaway"):
        changes["cutaway"] = Cutaway("xyz".index(cut["axis"]), cut["layer"], -1 if cut.get("hide") == "below" else 1)
    if "hide" in changes:
        changes["hidden"] = frozenset(role for part in changes.pop("hide") for role in HIDABLE[part])
    return replace(overlays, **changes)


def overlay_keys(overlays: Overlays) -> dict[str, Any]:
    """The table that turns the default overlays into these."""
    keys = {name: value for name, value in vars(overlays).items() if value != getattr(Overlays(), name)}
    keys.pop("caption", None)
    keys.pop("hidden", None)
    if cut := overlays.cutaway:
        keys["cutaway"] = {"axis": "xyz"[cut.axis], "layer": cut.layer} | ({"hide": "below"} if cut.sign < 0 else {})
    return keys


def camera_keys(camera: Camera, follow: str | None = None) -> dict[str, Any]:
    """The `camera` table of a view, with no more digits than its zoom can show."""
    digits = 3 + sum(camera.distance < 10.0**-power for power in range(7))
    place = {"follow": follow} if follow else {"target": [round(part, digits) for part in camera.target]}
    angles = {"yaw": round(camera.yaw, 1), "pitch": round(camera.pitch, 1)}
    return place | angles | {"distance": round(camera.distance, digits), "orthographic": camera.orthographic}


def pane_of(shot: Shot, index: int, playhead: Playhead, camera: Camera, overlays: Overlays) -> Pane:
    """One side of a shot. On the way to a stop, the steps that pass show no marks."""
    side, visit = shot.sides[index], shot.visit
    overlays = replace(overlays, caption=False, step=overlays.step and not shot.ticks)
    # On the way, an arrow for the velocity would be that of the tick's end, and point past the legs.
    overlays = replace(
        overlays, velocity=overlays.velocity and not shot.passages, legend=overlays.legend and not shot.ticks
    )
    moment = moment_at(side.timeline, playhead, camera, overlays, side.subject)
    pane = Pane(side, playhead, moment, tag_of(side.version, playhead))
    if visit is None:
        return pane
    notes = visit.annotated(index, moment.view, arrived=not shot.passing)
    return pane._replace(
        moment=moment.adding(notes.marks, (Ghost(entity, 0.3, color) for entity, color in notes.apparitions)),
        readout=tuple((label, "" if shot.passing else value) for label, value in visit.readouts[index]),
        insets=tuple(inset.at(side, playhead) for inset in visit.insets[index]),
    )


def steadied(panes: Sequence[Pane], at_rest: Sequence[Pane]) -> tuple[Pane, ...]:
    """With the labels placed as they will be at rest, and one legend for all that will be seen by then."""
    entries = {entry.role: entry for pane in at_rest for entry in pane.moment.legend}
    return tuple(
        pane._replace(
            moment=replace(
                pane.moment,
                legend=() if number else tuple(entries.values()),
                settled=Settled(rest.moment.view, rest.moment.marks, rest.moment.camera),
            )
        )
        for number, (pane, rest) in enumerate(zip(panes, at_rest, strict=True))
    )


def commentary(sides: Sequence[Side], cursor: Cursor, title: str) -> Words:
    """For where no author has written a caption: the step's sentence, or between steps the subject's state."""
    if any(side.cursor.path for side in sides) and (cursor.path or cursor == sides[0].cursor):
        title = heading_of(sides[0].timeline, cursor)
        sentences = [describe(side.node).sentence * bool(side.cursor.path) for side in sides]
    else:
        sentences = [_whereabouts(side, cursor.tick) for side in sides]
    if len(set(sentences)) > 1:
        sentences = [f"{side.version}:  {text}" for side, text in zip(sides, sentences, strict=True) if text]
    return Words(title or heading_of(sides[0].timeline, cursor), "\n".join(dict.fromkeys(sentences)))


def _whereabouts(side: Side, tick: int) -> str:
    entity = side.timeline.view(Cursor(tick)).entities.get(side.subject) if isinstance(side.subject, str) else None
    if entity is None:
        return ""
    return tr(
        "{id} is at {pos}, with velocity {vel}.", id=entity.id, pos=point(entity.pos, 4), vel=point(entity.vel, 4)
    )


def tag_of(version: str, playhead: Playhead) -> str:
    return f"Java {version}  ·  {tr('Tick {tick}', tick=playhead.cursor.tick)}"
