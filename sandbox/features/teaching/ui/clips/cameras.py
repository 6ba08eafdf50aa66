"""Where the camera stands for each shot, when nobody has said, and how it follows keyframes when somebody has."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from itertools import islice
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.analysis.world_view import WorldView
from sandbox.features.teaching.runs import Side
from sandbox.features.teaching.shots import Shot
from sandbox.features.teaching.ui.clips.interest import interest, journey, span
from sandbox.physics.core.geometry import Box, box_centre, joined
from sandbox.render.bounds import BOX_CORNERS
from sandbox.render.camera import Camera
from sandbox.ui.state.director import FOLLOWING_DISTANCE
from sandbox.ui.viewport.framing import with_camera_keys

_WIDEST: Final = 36.0  # A longer journey is followed, since in a picture of it all the entity would be a speck.
_TOLERATED_DISTANCE: Final = 1.45  # The camera stays put if it is no more than so many times too far away.
_FILLED: Final = 0.82  # Of the picture's width or height. The rest is for labels.
_CLIP_ASPECT: Final = 2.3


class Aim(NamedTuple):
    camera: Camera
    follow: str | None = None

    def changed(self, keys: Mapping[str, Any]) -> "Aim":
        return Aim(with_camera_keys(self.camera, keys), keys.get("follow", None if "target" in keys else self.follow))

    def camera_in(self, side: Side, view: WorldView) -> Camera:
        """An entity that is not there yet, or no longer, is awaited where its track starts or ends."""
        if self.follow in view.entities:
            return replace(self.camera, target=box_centre(view.entities[self.follow].box))
        track = side.timeline.history.tracks.get(self.follow or "")
        if track is None:
            return self.camera
        return replace(
            self.camera, target=track.pos(track.first_tick if view.tick <= track.first_tick else track.last_tick)
        )


class Operator:
    """Frames shots for pictures of one shape. `overrides` are camera keys that win over all others.

    With `backs_away`, a stop's own camera steps back until it shows what it would in the wide picture of a clip.
    """

    def __init__(
        self, scene_keys: Mapping[str, Any], overrides: Mapping[str, Any], last_tick: int, backs_away: bool = False
    ) -> None:
        self._backs_away = backs_away
        self._scene_keys, self._overrides, self._last_tick = scene_keys, overrides, last_tick

    def aims(
        self, shots: Sequence[Shot], aspect_of: Callable[[Shot], float], start: Aim | None = None
    ) -> list[tuple[Aim, ...]]:
        """For each side of each shot. `aspect_of` is the shape of its pictures."""
        result: list[tuple[Aim, ...]] = []
        previous = start
        for index, shot in enumerate(shots):
            goal = next(later for later in islice(shots, index, None) if not later.passing)
            aspect = aspect_of(shot)
            aims = self._aims(goal, aspect, previous, alone=len(shots) == 1 and not shot.visit)
            if shot.passing and shot.ticks and not _keeps_camera(shot):
                paths = [journey(side, *shot.ticks, side.subject) for side in shot.sides]
                if _crosses(shot, shot.sides[0]) or not all(
                    _shows(aim, path, aspect) for aim, path in zip(aims, paths, strict=True)
                ):
                    aims = self._aims(shot, aspect, previous)
            elif result and shot.ticks and shot.ticks[0] == shot.ticks[1]:
                aims = result[-1]
            result.append(aims)
            previous = aims[0]
        return result

    def _aims(self, shot: Shot, aspect: float, previous: Aim | None, alone: bool = False) -> tuple[Aim, ...]:
        keys = dict(shot.visit.stop.camera) if shot.visit else {}
        if shot.passing:
            keys = {key: keys[key] for key in keys.keys() - {"target", "distance"}}
        keys |= self._overrides
        angled = with_camera_keys(with_camera_keys(Camera(), self._scene_keys), keys)
        wanted = [interest(shot, side, self._last_tick) for side in shot.sides]
        together = [box for boxes in wanted for box in boxes]
        # One camera for both makes a difference easy to see, unless it would have to stand far back.
        shared = span(together) <= 1.6 * max(map(span, wanted))
        aims = []
        for side, boxes in zip(shot.sides, [together] * len(wanted) if shared else wanted, strict=True):
            aim = self._framing(shot, side, angled, boxes, aspect, alone)
            if "follow" in keys:
                aim = Aim(replace(angled, distance=self._scene_keys.get("distance", FOLLOWING_DISTANCE)))
            elif previous and shared and _serves(previous, aim, boxes, aspect):
                aim = previous
            aim = aim.changed(keys)
            aims.append(_backed_away(aim, side, boxes, aspect) if self._backs_away and len(shot.sides) == 1 else aim)
        return tuple(aims)

    def _framing(self, shot: Shot, side: Side, angled: Camera, boxes: list[Box], aspect: float, alone: bool) -> Aim:
        """The scene's own view is for the start, for a shot that is `alone`, and for runs that stay inside it."""
        aim = Aim(fitted(angled, boxes, aspect))
        if not shot.ticks and side.cursor.path:
            return aim
        own = {key: self._scene_keys[key] for key in self._scene_keys.keys() & {"target", "distance", "follow"}}
        first, last = shot.ticks or (side.cursor.tick, side.cursor.tick)
        path = journey(side, first, last, side.subject)
        if _crosses(shot, side):
            return Aim(replace(angled, distance=FOLLOWING_DISTANCE), str(side.subject))
        if own and (alone or not last or _shows(aim.changed(own), path, aspect)):
            return aim.changed(own)
        if path and span(path) > _WIDEST and isinstance(side.subject, str):
            return Aim(replace(angled, distance=FOLLOWING_DISTANCE), side.subject)
        return aim


def _backed_away(aim: Aim, side: Side, boxes: list[Box], aspect: float) -> Aim:
    if aim.follow:
        return aim
    entities = side.timeline.view(side.cursor).seen_from(side.dimension).entities.values()
    places = np.abs(_on_screen(aim.camera, [*boxes, *(entity.box for entity in entities)], _CLIP_ASPECT))
    widest = places[places.max(axis=1) <= 1.0, 0].max(initial=0.0) * _CLIP_ASPECT / aspect
    return Aim(aim.camera.zoom(max(float(widest) / 0.92, 1.0)))


def _crosses(shot: Shot, side: Side) -> bool:
    """Whether the subject changes dimension during a run. The camera then goes with it."""
    track = side.timeline.history.tracks.get(side.subject) if isinstance(side.subject, str) else None
    return bool(track and shot.ticks and track.stay_at(int(shot.ticks[0])) != track.stay_at(math.ceil(shot.ticks[1])))


def _keeps_camera(shot: Shot) -> bool:
    """A close-up that the author has chosen is kept for a short way, from which the subject may well enter it."""
    is_short = bool(shot.ticks) and sum(passage.weight for passage in shot.passages) < 2.0
    return is_short and bool(shot.visit and "distance" in shot.visit.stop.camera) and not _crosses(shot, shot.sides[0])


def fitted(camera: Camera, boxes: list[Box], aspect: float) -> Camera:
    """From the same direction, with the boxes themselves in the middle, and not the empty corners of their bounds."""
    camera = camera.framing(reduce(joined, boxes), aspect)
    for _ in range(6):
        places = _on_screen(camera, boxes, aspect)
        low, high = places.min(axis=0), places.max(axis=0)
        (x, y), filled = ((low + high) / 2).tolist(), float((high - low).max()) / 2
        centred = camera.pan(-x * aspect / 2, y / 2, (1, 1))
        camera = centred.zoom((filled / _FILLED) ** 0.7)
    return camera


def _on_screen(camera: Camera, boxes: list[Box], aspect: float) -> NDArray[np.float64]:
    """Every corner, from −1 to 1 if it is in the picture; far outside if it is behind the camera."""
    points = (np.array(boxes)[:, BOX_CORNERS].reshape(-1, 3) - camera.target) @ np.array(camera.axes).T
    depth = 1.0 if camera.orthographic else np.maximum(1.0 + points[:, 2:] / camera.distance, 1e-6)
    return np.asarray(points[:, :2] / depth / (camera.view_height / 2 * np.array([aspect, 1.0])))


def _shows(aim: Aim, boxes: list[Box], aspect: float) -> bool:
    return bool(aim.follow or not boxes or np.abs(_on_screen(aim.camera, boxes, aspect)).max() <= 0.97)


def _serves(current: Aim, wanted: Aim, boxes: list[Box], aspect: float) -> bool:
    moved = replace(current.camera, target=wanted.camera.target, distance=wanted.camera.distance)
    near_enough = current.camera.distance <= wanted.camera.distance * _TOLERATED_DISTANCE
    fixed = not (current.follow or wanted.follow)
    return moved == wanted.camera and near_enough and fixed and _shows(current, boxes, aspect)
