"""The unit of work that goes to a worker: a scene, a plan and a range of runs in, a table of outcomes back."""

import math
import pickle
import threading
import time
import uuid
import zlib
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.features.sweeps.plan import Plan
from sandbox.features.sweeps.running.course import OUT_OF_TICKS, WIDTH, Course, Ending, Events
from sandbox.features.sweeps.running.runner import Runner
from sandbox.physics.state.notices import Notice
from sandbox.scene import Scene
from sandbox.scene.flattening import self_contained

Numbers = NDArray[np.float64]
OUTCOME: Final = np.dtype(
    [
        ("run", "i4"), ("story", "i4"), ("tick", "i4"), ("nearest_tick", "i4"), ("distance", "f8"),
        ("state", "f8", WIDTH), ("nearest_pos", "f8", 3),
        ("first_vel", "f8", 3),  # After the subject's first tick. It shows what the seed did to a throw.
        ("cell", "i4", 3),  # Of the block that it hit, if it hit one.
    ]
)  # fmt: skip
KEPT_EVENTS: Final = 40
_KEPT_FRAMES: Final = 1_000_000
_NOT_PHYSICS: Final = ("expect", "stops", "clip", "sweep", "camera", "meta")


class Story(NamedTuple):
    """Many runs share one."""

    ending: Ending
    events: Events
    elsewhere: str  # The dimension in which the subject ends, unless that is the scene's own.
    arrivals: Events

    @property
    def fate(self) -> tuple[Ending, str]:
        """Runs of different fates are never in one group."""
        return self.ending, self.elsewhere


class Spread:
    """For each tick and each of FIELDS, the lowest and the highest value among the runs that have the subject."""

    def __init__(self, ticks: int) -> None:
        self.low: Numbers = np.full((ticks + 1, WIDTH), np.nan)
        self.high: Numbers = self.low.copy()
        self.counts = np.zeros(ticks + 1, np.int64)

    @property
    def width(self) -> Numbers:
        return self.high - self.low

    def add_path(self, path: Numbers, ending: Ending) -> None:
        frames = (path[:-1] if ending.is_removal else path) + 0.0  # Or the sign of a zero would depend on the order.
        self._widen(frames, frames)
        self.counts[: len(frames)] += frames[:, 0] == frames[:, 0]

    def add(self, other: "Spread") -> None:
        self._widen(other.low, other.high)
        self.counts += other.counts

    def _widen(self, low: Numbers, high: Numbers) -> None:
        own_low, own_high = self.low[: len(low)], self.high[: len(high)]
        np.fmin(own_low, low, out=own_low)
        np.fmax(own_high, high, out=own_high)


@dataclass
class Batch:
    outcomes: NDArray[np.void]  # Of OUTCOME.
    stories: dict[Story, int] = field(default_factory=dict)
    paths: dict[int, Numbers] = field(default_factory=dict)
    notices: dict[str, Notice] = field(default_factory=dict)
    ticks_simulated: int = 0
    seconds: float = 0.0


Answer = tuple[Batch, Spread]  # Apart, since only the sum of the spreads is kept.


class Parcel(NamedTuple):
    """Needs no file, so a worker may be on another machine. The token tells it that it has unpacked this before."""

    token: str
    content: bytes

    @classmethod
    def of(cls, value: object) -> "Parcel":
        return cls(uuid.uuid4().hex, zlib.compress(pickle.dumps(value), 1))


def pack_scene(scene: Scene) -> Parcel:
    data = self_contained(scene) if scene.data.get("include") else scene.data
    return Parcel.of(physics_of(data))


def physics_of(data: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if key not in _NOT_PHYSICS}


class _Unpacked(threading.local):
    scene: tuple[str, Scene] | None = None
    runner: tuple[str, Runner] | None = None


_unpacked: Final = _Unpacked()


def run_parcels(scene: Parcel, plan: Parcel, runs: range, keep_paths: bool) -> Answer:
    if _unpacked.scene is None or _unpacked.scene[0] != scene.token:
        _unpacked.scene = scene.token, Scene(pickle.loads(zlib.decompress(scene.content)))
    if _unpacked.runner is None or _unpacked.runner[0] != plan.token:
        _unpacked.runner = plan.token, Runner(_unpacked.scene[1], pickle.loads(zlib.decompress(plan.content)))
    return run_batch(_unpacked.runner[1], runs, keep_paths)


def run_batch(runner: Runner, runs: range, keep_paths: bool) -> Answer:
    plan, started, ticks_before = runner.plan, time.perf_counter(), runner.ticks_simulated
    batch, spread = Batch(np.zeros(len(runs), OUTCOME)), Spread(plan.ticks)
    path_stride = math.ceil(plan.total * (plan.ticks + 8) / _KEPT_FRAMES)
    for row, run in enumerate(runs):
        course = runner.run(run)
        path = path_of(course)
        is_absent = course.ending == OUT_OF_TICKS and math.isnan(course.frames[-1])
        elsewhere = "".join(where for _, where in course.arrivals[-1:] if where != runner.origin.home.dimension)
        ending, events = Ending("absent") if is_absent else course.ending, tuple(course.events[:KEPT_EVENTS])
        story = Story(ending, events, elsewhere, tuple(course.arrivals))
        story_number = batch.stories.setdefault(story, len(batch.stories))
        first = path[np.isnan(path[:, 0]).argmin()]
        near = part_in(plan.target.dimension, path, story.arrivals) if plan.target else path
        nearest = nearest_in(plan, near, course.ending)
        places = path[-1], path[nearest[0], :3], first[3:], course.cell or 0
        batch.outcomes[row] = (run, story_number, course.tick, *nearest, *places)
        spread.add_path(path, course.ending)
        if keep_paths and run % path_stride == 0:
            batch.paths[run] = path
    batch.notices, runner.notices = runner.notices, {}
    batch.ticks_simulated, batch.seconds = runner.ticks_simulated - ticks_before, time.perf_counter() - started
    return batch, spread


def path_of(course: Course) -> Numbers:
    return np.array(course.frames).reshape(-1, WIDTH)


def part_in(dimension: str, path: Numbers, arrivals: Events) -> Numbers:
    """With NaN for the ticks that it spends in other dimensions."""
    part = path.copy()
    for tick, where in arrivals:
        part[tick:] = path[tick:] if where == dimension else math.nan
    return part


def nearest_in(plan: Plan, path: Numbers, ending: Ending) -> tuple[int, float]:
    """The tick and the distance. A run that was to end on a condition, and did not, is infinitely far."""
    target, last = plan.target, len(path) - 1
    if target is None or (plan.until and ending.kind != "until" and not target.any_tick):
        return last, math.inf
    first = 0 if target.any_tick else last
    squares = np.zeros(len(path) - first)
    for column, wanted in enumerate(target.state):
        if not math.isnan(wanted):
            squares += np.square(path[first:, column] - wanted)
    squares[np.isnan(squares)] = math.inf
    best = int(squares.argmin())
    return first + best, math.sqrt(squares[best])
