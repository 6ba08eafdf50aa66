"""Where to put the camera: at the start, and to show a step."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from sandbox.analysis.marks import ArrowMark, BoxMark, DimensionMark, FaceMark, Mark, PointMark
from sandbox.analysis.world_view import WorldView
from sandbox.physics.core.geometry import Box, Vec3, box_centre, cell_box, grown, joined
from sandbox.physics.state.trace import Subject
from sandbox.render.bounds import world_bounds
from sandbox.render.camera import Camera
from sandbox.scene import Scene

EMPTY_WORLD = (-4.0, 64.0, -4.0, 4.0, 66.0, 4.0)  # What is framed where there is nothing.
_CAMERA_KEYS = ("target", "yaw", "pitch", "distance", "orthographic")
_OBLIQUE_DEGREES = 72.0
_CLOSE_UP_REACH = 3.0  # Marks farther than this from the entity do not widen a close-up.


def with_camera_keys(camera: Camera, keys: Mapping[str, Any]) -> Camera:
    """Changed by the `camera` table of a scene or a stop. Its `follow` is for the caller."""
    return replace(camera, **{key: keys[key] for key in _CAMERA_KEYS if key in keys})


def opening_camera(scene: Scene, view: WorldView, aspect: float) -> Camera:
    angled = with_camera_keys(Camera(), scene.camera)
    return with_camera_keys(overview(angled, view, aspect), scene.camera)


def overview(camera: Camera, view: WorldView, aspect: float) -> Camera:
    return camera.framing(world_bounds(view) or EMPTY_WORLD, aspect)


def close_up(camera: Camera, view: WorldView, marks: Sequence[Mark], subject: Subject, aspect: float) -> Camera:
    """On an entity or a block, with the marks that are near it, turned so that a blocking face shows."""
    faces = (mark.box for mark in marks if isinstance(mark, FaceMark) and mark.role == "blocking")
    if (face := next(faces, None)) and isinstance(subject, str) and subject in view.entities:
        camera = _facing(camera, face, box_centre(view.entities[subject].box))
    boxes = list(boxes_of(marks))
    if isinstance(subject, tuple):
        boxes.insert(0, cell_box(subject))
    elif subject in view.entities:
        boxes.insert(0, view.entities[subject].box)
    if not boxes:
        return camera
    reach = grown(boxes[0], *[_CLOSE_UP_REACH] * 3)
    near = [box for box in boxes if joined(box, reach) == reach]
    whole = reduce(joined, near)
    margin = max(0.15, 1.0 - math.dist(whole[:3], whole[3:]) / 2)
    return replace(camera.framing(grown(whole, margin, margin, margin), aspect, 1.35), target=box_centre(whole))


def _facing(camera: Camera, face: Box, seen_from: Vec3) -> Camera:
    """Nearly edge on, which shows both the face and the gap before it. An axis view is left as it is."""
    axis = min(range(3), key=lambda axis: face[axis + 3] - face[axis])
    ahead = face[axis] > seen_from[axis]
    if camera.orthographic:
        return camera
    if axis == 1:
        return replace(camera, pitch=-15.0 if ahead else max(camera.pitch, 15.0))
    head_on = (270.0 if axis == 0 else 0.0) + 180.0 * (not ahead)
    turn = (camera.yaw - head_on + 180.0) % 360.0 - 180.0
    return replace(camera, yaw=(head_on + math.copysign(_OBLIQUE_DEGREES, turn)) % 360.0)


def boxes_of(marks: Iterable[Mark]) -> Iterator[Box]:
    def between(a: Vec3, b: Vec3) -> Box:
        return joined((*a, *a), (*b, *b))

    for mark in marks:
        if isinstance(mark, BoxMark | FaceMark) and mark.role not in ("candidate", "cell", "search"):
            yield mark.box
        elif isinstance(mark, ArrowMark | DimensionMark):
            yield between(mark.start, mark.end)
        elif isinstance(mark, PointMark):
            yield between(mark.pos, mark.pos)
