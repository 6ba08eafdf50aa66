"""The camera of a clip that has keyframes."""

from collections.abc import Sequence
from dataclasses import replace

from sandbox.analysis.world_view import WorldView
from sandbox.features.teaching.runs import Side
from sandbox.features.teaching.shots import Shot, time_of
from sandbox.features.teaching.ui.clips.cameras import Aim
from sandbox.render.camera import Camera
from sandbox.scene.schema.lessons.clip import ClipOptions, Keyframe


def timed_keyframes(
    options: ClipOptions, shots: Sequence[Shot], starts: Sequence[float]
) -> list[tuple[float, Keyframe]]:
    """In order, each with its time. `starts` has the time of each shot and of the end, at a speed of 1."""
    timed = [(each.seconds, each) for each in options.keyframes if each.seconds is not None]
    for tick in {each.tick for each in options.keyframes if each.tick is not None}:
        # Those of one place share the time for which the clip rests there.
        together = [each for each in options.keyframes if each.tick == tick]
        start, end = _stay_at(tick, shots, starts)
        gap = (end - start) / max(len(together) - 1, 1)
        timed += [((start + gap * index) / options.speed, each) for index, each in enumerate(together)]
    return sorted(timed, key=lambda pair: (pair[0], pair[1].tick or 0.0))


def _stay_at(tick: float, shots: Sequence[Shot], starts: Sequence[float]) -> tuple[float, float]:
    """When the clip first gets to a tick or a step, and when it goes on."""
    for shot, start in zip(shots, starts, strict=False):
        side = shot.sides[0]
        if (shot.passing or not shot.ticks) and side.cursor.tick < tick:
            continue
        first, last = shot.ticks or (time_of(side.timeline, side.cursor),) * 2
        last = time_of(side.timeline, side.cursor) if shot.passing else last
        if tick < last or (tick == last and not shot.passing):
            arrival = start + (shot.seconds * (tick - first) / (last - first) if tick > first else 0)
            return arrival, start + shot.seconds if first == last else arrival
    return starts[-1], starts[-1]


def keyframed(
    keyframes: Sequence[tuple[float, Keyframe]], start: Aim, seconds: float, side: Side, view: WorldView
) -> Camera:
    """`keyframes` are in order, each with its time. What one leaves out stays as it was."""
    aim, since = start.changed(keyframes[0][1].camera), keyframes[0][0]
    for due, keyframe in keyframes[1:]:
        following = aim.changed(keyframe.camera)
        if seconds < due:
            done = 0.0 if keyframe.easing == "cut" or seconds <= since else (seconds - since) / (due - since)
            done = done * done * (3.0 - 2.0 * done) if keyframe.easing == "smooth" else done
            here, there = aim.camera_in(side, view), following.camera_in(side, view)
            # The yaw turns as it is written, so that 0 to 360 is a full circle.
            return replace(here.towards(there, done), yaw=here.yaw + (there.yaw - here.yaw) * done) if done else here
        aim, since = following, due
    return aim.camera_in(side, view)
