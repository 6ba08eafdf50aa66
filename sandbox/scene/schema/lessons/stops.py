"""The scene key `stops`, which makes a scene a lesson."""

from collections.abc import Mapping, Sequence
from typing import Any, Final, NamedTuple

from sandbox.physics.state.trace import Subject
from sandbox.scene.schema.camera_keys import CAMERA
from sandbox.scene.schema.entity_keys import ID
from sandbox.scene.schema.lessons.annotations import ANNOTATION, Anchor, Annotation
from sandbox.scene.schema.lessons.captions import CAPTION, NO_TEXT, READOUT, Caption, Reading
from sandbox.scene.schema.names import VERSION
from sandbox.scene.schema.values import (
    CELL,
    FLAG,
    TEXT,
    TICK,
    VECTOR,
    WHOLE,
    Value,
    choice,
    either,
    list_of,
    number,
    read_table,
    table,
    whole,
)
from sandbox.scene.schema.waits import WHEN, When
from sandbox.scene.syntax.places import Place, Refusal
from sandbox.text import tr

SCENE_VERSION: Final = "scene"  # In a pair of versions, whichever the scene has.
OVERLAY_SWITCHES: Final = (
    "step", "labels", "trails", "velocity", "ghosts", "boxes", "figures", "fade_occluders", "grid", "compass",
    "chunk_levels", "chunk_borders", "legend", "candidates",
)  # fmt: skip
# The parts of a step's marks that can be left out, each with the roles that it is drawn in.
HIDABLE: Final = {
    "before": ("before",), "request": ("ghost",), "after": ("after",), "legs": ("x", "y", "z"), "lengths": ("note",),
    "swept_space": ("slab", "moving"), "margin": ("margin",), "cells": ("cell", "landing"), "search_box": ("search",),
    "arrows": ("impulse", "velocity"),
}  # fmt: skip


class Stop(NamedTuple):
    place: Place
    tick: int | None = None
    step: str = ""
    subject: Subject = None
    inside: str = ""
    where: Mapping[str, Any] = {}
    notable: bool | None = None
    occurrence: int = 1
    during: "Stop | None" = None  # Only its keys that describe a step are set.
    when: When | None = None
    version: Sequence[str] = (SCENE_VERSION,)
    title: Caption = NO_TEXT
    caption: Caption = NO_TEXT
    believed: Caption = NO_TEXT
    readout: Sequence[Reading] = ()
    annotations: Sequence[Annotation] = ()  # Its `labels` too.
    camera: Mapping[str, Any] = {}
    overlays: Mapping[str, Any] = {}
    seconds: float | None = None
    speed: float | None = None
    play_from: int | None = None


def _make_stop(keys: dict[str, Any], place: Place) -> Stop:
    for key in ("inside", "where", "notable", "occurrence"):
        if key in keys and not keys.get("step"):
            raise Refusal((*place, key), tr('"{key}" chooses among steps, so the stop needs a "step".', key=key))
    if "during" in keys and "tick" in keys:
        raise Refusal((*place, "during"), tr('"during" and "tick" both choose the tick.'), tr("Remove one of them."))
    if "when" in keys and keys.keys() & {"tick", "during"}:
        raise Refusal(
            (*place, "when"), tr('"when" chooses the tick, so "tick" and "during" cannot.'), tr("Remove one of them.")
        )
    if keys.get("occurrence") == 0:
        raise Refusal((*place, "occurrence"), tr("The first occurrence is 1, and the last is -1."))
    annotations = [*keys.pop("labels", ()), *keys.pop("annotations", ())]
    return Stop(place, annotations=annotations, **keys)


def _make_label(keys: dict[str, Any], place: Place) -> Annotation:
    return Annotation("label", place, Anchor(keys["pos"]), text=keys["text"])


def _check_pair(versions: list[str], place: Place) -> list[str]:
    if len(versions) not in (1, 2):
        raise Refusal(place, tr("Give one version, or two to show side by side."))
    return versions


_VERSION: Final = either(lambda value: value == SCENE_VERSION, choice([SCENE_VERSION]), VERSION)
_VERSIONS: Final = either(list, list_of(_VERSION).then(_check_pair), _VERSION.then(lambda name, _: [name]))
OVERLAYS: Final = table(
    {},
    dict.fromkeys(OVERLAY_SWITCHES, FLAG)
    | {
        "ghost_ticks": whole(1, 10),
        "hide": list_of(choice(HIDABLE)).described("Parts of the step's marks to leave out."),
        "cutaway": table({"axis": choice("xyz"), "layer": WHOLE}, {"hide": choice(["above", "below"])}),
    },
)
_STEP: Final = TEXT.described("The kind of step, such as clip or piston_push.")
_WHICH_STEP: Final = {
    "subject": either(str, ID, CELL).described("The entity or the cell that the step is about."),
    "inside": TEXT.described("The kind of a step around it."),
    "where": Value(read_table, {"type": "object"}).described("Values that the step's data must have."),
    "notable": FLAG.described("If true, only steps at which something happened, such as a blocked axis."),
    "occurrence": WHOLE.described("Which of the matching steps: 1 is the first, and -1 the last."),
}
STEP_KEYS: Final = ("tick", "step", *_WHICH_STEP, "during", "when")  # All that say where a stop is.
_OTHER_STEP: Final = table({"step": _STEP}, _WHICH_STEP).then(_make_stop)
STOP: Final = table(
    {},
    {
        "tick": TICK.described("With a step, only this tick is searched. Without one, the stop is at its end."),
        "step": _STEP,
        **_WHICH_STEP,
        "during": _OTHER_STEP.described("Only the tick in which this other step happens is searched."),
        "when": WHEN,
        "version": _VERSIONS.described("Another release for this stop, or two to show side by side."),
        "title": CAPTION,
        "caption": CAPTION.described("Text with placeholders, or a table of it by language."),
        "believed": CAPTION.described("What people commonly believe instead."),
        "readout": READOUT.described("Values to show under the picture."),
        "labels": list_of(table({"pos": VECTOR, "text": CAPTION}).then(_make_label)),
        "annotations": list_of(ANNOTATION).described("Arrows, dimension lines, plots and the like."),
        "camera": CAMERA,
        "overlays": OVERLAYS,
        "seconds": number(0.1, 600).described("How long a clip rests here."),
        "speed": number(0.001, 1000).described("How fast it plays up to here: 1 is the game's own pace."),
        "play_from": TICK.described("It plays from the end of this tick, and not from the stop before."),
    },
).then(_make_stop)
STOPS: Final = list_of(STOP).described("A lesson: the steps to stop at, and what to say there.")
