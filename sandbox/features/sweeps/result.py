"""What a sweep has found."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.analysis.dimension_names import dimension_title
from sandbox.features.sweeps.alignment import Alignment, find_alignment
from sandbox.features.sweeps.axes import Distribution
from sandbox.features.sweeps.groups import Group, make_groups
from sandbox.features.sweeps.inputs import SEED, Setting, scene_with
from sandbox.features.sweeps.plan import Plan
from sandbox.features.sweeps.running.batch import OUTCOME, Batch, Numbers, Spread, Story, part_in, path_of
from sandbox.features.sweeps.running.course import Ending, Events
from sandbox.features.sweeps.running.runner import Runner
from sandbox.features.sweeps.verdict import verdict
from sandbox.physics.core.dimensions import OVERWORLD
from sandbox.physics.core.geometry import Cell, Vec3
from sandbox.physics.state.notices import Notice
from sandbox.scene import Scene, SceneError
from sandbox.text import tr

NEAREST_KEPT: Final = 10


class Run(NamedTuple):
    number: int
    inputs: dict[str, Setting]
    group: int  # Its index in `groups`.
    ending: Ending
    tick: int  # In which it ended.
    pos: Vec3
    vel: Vec3
    events: Events
    distance: float  # From the target. Infinite if there is none.
    cell: Cell | None = None  # Of the block that it hit.
    dimension: str = OVERWORLD  # In which it ended.


class Match(NamedTuple):
    """Inputs that come near the target. Where they were tried with many seeds, `distance` is the mean."""

    inputs: dict[str, Setting]
    distance: float
    worst: float
    tick: int
    run: int  # The worst of them.
    pos: Vec3  # In that tick.


class SweepResult:
    """A sequence of the runs that were made. `result.run(number)` is one of them."""

    def __init__(self, scene: Scene, plan: Plan, batches: list[Batch], spread: Spread) -> None:
        self.scene, self.plan, self.spread = scene, plan, spread
        self.refined: SweepResult | None = None  # The closer look of a search, if that came nearer.
        self.paths: dict[int, Numbers] = {}  # By run: FIELDS for each tick.
        self.ticks_simulated = sum(batch.ticks_simulated for batch in batches)
        self._notices: dict[str, Notice] = {}
        numbers: dict[Story, int] = {}
        tables = [np.zeros(0, OUTCOME)]
        for batch in sorted(batches, key=lambda batch: int(batch.outcomes["run"][0])):
            renumbered = np.array([numbers.setdefault(story, len(numbers)) for story in batch.stories])
            tables.append(batch.outcomes.copy())
            tables[-1]["story"] = renumbered[batch.outcomes["story"]]
            self.paths |= batch.paths
            self._notices |= batch.notices
        self.outcomes = np.concatenate(tables)
        self._stories = list(numbers)
        self.cancelled = len(self) < plan.total

    def __len__(self) -> int:
        return len(self.outcomes)

    def __iter__(self) -> Iterator[Run]:
        return map(self._run_at, range(len(self)))

    def __str__(self) -> str:
        from sandbox.features.sweeps.report import report_lines

        return "\n".join(report_lines(self))

    @cached_property
    def groups(self) -> list[Group]:
        return make_groups(self.outcomes, self._stories, self.plan)

    @cached_property
    def group_numbers(self) -> NDArray[np.intp]:
        """For each row of `outcomes`."""
        by_run = np.zeros(self.plan.total, np.intp)
        for number, group in enumerate(self.groups):
            by_run[group.runs] = number
        return np.take(by_run, self.outcomes["run"])

    @cached_property
    def alignment(self) -> Alignment:
        ends_in_a_hit = np.array([story.ending.is_removal for story in self._stories], bool)[self.outcomes["story"]]
        removed = set(self.outcomes["run"][ends_in_a_hit].tolist())
        paths = {run: path[:-1] if run in removed else path for run, path in self.paths.items()}
        return find_alignment(paths, self.spread, len(self), self.plan.tolerance)

    @property
    def verdict(self) -> str:
        return verdict(self)

    def is_aligned(self, group: Group) -> bool:
        """Whether all its runs that were looked at are among those of the verdict."""
        return self.plan.target is None and self.alignment.is_true_of(group.runs)

    @property
    def warnings(self) -> list[str]:
        warnings = [tr(notice.text, **notice.values) for _, notice in sorted(self._notices.items())]
        if self._repeats_one_throw():
            advice = tr(
                "{id} is thrown with a spread of 0, so every seed gives the same throw. A player's spread is 1.",
                id=self.plan.subject,
            )
            warnings.insert(0, advice)
        ends = {story.elsewhere or self.scene.dimension for story in self._stories}
        if (target := self.plan.target) and not (target.any_tick and self.best):
            for dimension in sorted(ends - {target.dimension}):
                advice = tr(
                    "Runs that end in {dimension} do not count, since the target is in {other}. "
                    "To aim there, change its dimension (--target-dimension {name}).",
                    dimension=dimension_title(dimension), other=dimension_title(target.dimension), name=dimension,
                )  # fmt: skip
                warnings.insert(0, advice)
        if self._ends_too_soon():
            warnings.insert(0, tr("Some runs meet the condition only in the last tick. Others may need more ticks."))
        return warnings

    def _ends_too_soon(self) -> bool:
        latest = max((group.ticks[1] for group in self.groups if group.ending.kind == "until"), default=None)
        return latest == self.plan.ticks and any(group.ending.kind == "end" for group in self.groups)

    def _repeats_one_throw(self) -> bool:
        inputs = [axis.input for axis in self.plan.axes]
        if not (self.plan.counts_seeds or SEED in inputs) or any(varied.key == "spread" for varied in inputs):
            return False
        throws = (action.keys for action in self.scene.setup.actions if action.do == "throw")
        return any(keys["as"] == self.plan.subject and keys.get("spread") == 0 for keys in throws)

    def run(self, number: int) -> Run:
        row = int(np.searchsorted(self.outcomes["run"], number))
        if row == len(self) or self.outcomes["run"][row] != number:
            raise SceneError(tr("The sweep has no run {number}.", number=number))
        return self._run_at(row)

    def scene_of(self, number: int) -> Scene:
        """That run as an ordinary scene."""
        return scene_with(self.scene, self.plan.settings(self.run(number).number), self.plan.ticks)

    def path(self, number: int) -> Numbers:
        """A row of position and velocity for each tick. A path that was not kept is simulated again."""
        kept = self.paths.get(self.run(number).number)
        return path_of(Runner(self.scene, self.plan, shares=False).run(number)) if kept is None else kept

    def path_in(self, dimension: str, number: int) -> Numbers:
        story = self.outcomes["story"][np.searchsorted(self.outcomes["run"], number)]
        return part_in(dimension, self.path(number), self._stories[story].arrivals)

    @cached_property
    def nearest(self) -> list[Match]:
        """The best few, for a sweep with a target."""
        plan, outcomes = self.plan, self.outcomes
        if plan.target is None or not len(self):
            return []
        # Only where the seed alone tells repeats apart are they tries of the same inputs.
        repeats = bool(plan.axes) and not any(isinstance(axis, Distribution) for axis in plan.axes)
        tries = plan.split(outcomes["run"])[0] if repeats else outcomes["run"]
        counts = np.bincount(tries)
        means = np.where(counts, np.bincount(tries, outcomes["distance"]) / np.maximum(counts, 1), math.inf)
        matches = []
        for best in np.argsort(means, kind="stable")[:NEAREST_KEPT]:
            if math.isfinite(means[best]):
                members = outcomes[tries == best]
                worst = members[members["distance"].argmax()]
                settings = list(plan.settings(int(worst["run"])).items())[: len(plan.axes) if repeats else None]
                inputs = {varied.name: value for varied, value in settings}
                distances = float(means[best]), float(worst["distance"])
                pos = Vec3(*worst["nearest_pos"].tolist())
                matches.append(Match(inputs, *distances, int(worst["nearest_tick"]), int(worst["run"]), pos))
        return matches

    @property
    def finest(self) -> "SweepResult":
        """The result that `best` is from."""
        return self if self.refined is None else self.refined

    @property
    def best(self) -> Match | None:
        """The nearest of all, after refining."""
        return next(iter(self.finest.nearest), None)

    def best_scene(self) -> Scene:
        if self.best is None:
            raise SceneError(tr("No run came near the target."))
        return self.finest.scene_of(self.best.run)

    def _run_at(self, row: int) -> Run:
        number, story, tick, _, distance, state, *_, cell = self.outcomes[row].item()
        inputs = {varied.name: value for varied, value in self.plan.settings(number).items()}
        (ending, events, elsewhere, _), values = self._stories[story], state.tolist()
        group = int(self.group_numbers[row])
        hit = tuple(cell.tolist()) if ending.kind == "hit_block" else None
        pos, vel, dimension = Vec3(*values[:3]), Vec3(*values[3:]), elsewhere or self.scene.dimension
        return Run(number, inputs, group, ending, tick, pos, vel, events, distance, hit, dimension)
