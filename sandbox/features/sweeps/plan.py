"""A sweep's options, checked against its scene: which runs there are, and when each ends."""

import math
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Final

from sandbox.analysis.history import numbers_of
from sandbox.features.sweeps.axes import Axis, Distribution, Grid, make_axis, too_many_runs
from sandbox.features.sweeps.inputs import SEED, Input, Setting, find_input, scene_with
from sandbox.physics.gameplay.families import create_entity
from sandbox.physics.state.entity_kinds import EntityKind, find_entity_kind
from sandbox.scene import Scene, SceneError
from sandbox.scene.build.roster import require_defined
from sandbox.scene.schema.sweep_keys import MAX_RUNS, MAX_SWEEP_TICKS, SWEEP, SweepOptions, Target
from sandbox.scene.syntax.conditions import Formula, parse_formula
from sandbox.scene.syntax.parsing import plain_copy
from sandbox.scene.syntax.places import Place, Refusal, naming_file
from sandbox.text import tr

DEFAULT_RUNS: Final = 1000
_MOST_TRIES, _MOST_BLASTS = 1000, 30_000
_THINNED_TRIES: Final = 4096
_PROJECTILES: Final = ("thrown", "arrow", "fireball", "wind_charge", "bobber")


@dataclass(frozen=True)
class Plan:
    """Runs count from 0. The last grid changes fastest, and the repeat slowest."""

    axes: tuple[Axis, ...]
    repeats: int
    first_seed: int
    subject: str
    ticks: int
    until: str
    condition_names: tuple[str, ...]
    tolerance: float
    group_by: tuple[str, ...] | None
    target: Target | None
    refine: int
    chosen: tuple[Mapping[Input, Setting], ...] | None = None  # The only combinations that a solver wants run.
    first_run: int = 0  # Those before it have been made already.

    @cached_property
    def combinations(self) -> int:
        if self.chosen is not None:
            return len(self.chosen)
        return math.prod(len(axis.values) for axis in self.axes if isinstance(axis, Grid))

    @cached_property
    def solves(self) -> bool:
        """Whether there are too many counts of TNT to try them all in a search."""
        counts = [axis for axis in self.axes if isinstance(axis, Grid) and axis.counts_tnt]
        tries = math.prod(len(axis.values) for axis in counts)
        blasts = tries * sum(float(end) / 2 for axis in counts for end in axis.extremes)
        return self.target is not None and (tries > _MOST_TRIES or blasts > _MOST_BLASTS)

    @property
    def total(self) -> int:
        return self.combinations * self.repeats

    @cached_property
    def counts_seeds(self) -> bool:
        """Whether each repeat takes the next seed."""
        return self.repeats > 1 and all(axis.input != SEED for axis in self.axes)

    @property
    def inputs(self) -> list[Input]:
        return [*(axis.input for axis in self.axes), *([SEED] if self.counts_seeds else [])]

    def split(self, run: Any) -> tuple[Any, Any]:
        """Its combination and its repeat, for a number or an array. Chosen ones grow, so they change slowest."""
        if self.chosen is None:
            return run % self.combinations, run // self.combinations
        return run // self.repeats, run % self.repeats

    def settings(self, run: int) -> dict[Input, Setting]:
        rest, repeat = self.split(run)
        settings: dict[Input, Setting] = {}
        stride = self.combinations
        for axis in self.axes:
            if isinstance(axis, Grid) and self.chosen is not None:
                settings[axis.input] = self.chosen[rest][axis.input]
            elif isinstance(axis, Grid):
                stride //= len(axis.values)
                position, rest = divmod(rest, stride)
                settings[axis.input] = axis.values[position]
            else:
                settings[axis.input] = axis.draw(self.first_seed, run)
        if self.counts_seeds:
            seed = self.first_seed + repeat
            settings[SEED] = seed if seed < 2**64 else seed - 2**64
        return settings

    @cached_property
    def until_reads_tick(self) -> bool:
        return "tick" in unicodedata.normalize("NFKC", self.until).lower()

    def condition(self) -> Formula | None:
        return parse_formula(self.until, self.condition_names) if self.until else None


def thinned(plan: Plan, most: int = _THINNED_TRIES) -> Plan:
    """With wider steps in its longest ranges of whole numbers, as the first grid of a search that refines them."""
    axes = list(plan.axes)
    ranges = {
        index: axis for index, axis in enumerate(axes) if isinstance(axis, Grid) and isinstance(axis.values, range)
    }
    while ranges and replace(plan, axes=tuple(axes)).combinations > most:
        index, grid = max(ranges.items(), key=lambda pair: len(pair[1].values))
        if len(grid.values) <= 3 or not isinstance(grid.values, range):
            break
        values = range(grid.values.start, grid.values.stop, 2 * grid.values.step)
        axes[index] = ranges[index] = Grid(grid.input, values, 2 * grid.step)
    return replace(plan, axes=tuple(axes))


def options_table(scene: Scene, overrides: Mapping[str, Any]) -> dict[str, Any]:
    """The scene's `sweep` key, under the overrides that are not None. Its `runs` go with its `vary`."""
    given = {key: value for key, value in overrides.items() if value is not None}
    if isinstance(given.get("vary"), Mapping):
        given["vary"] = {name: list(v) if isinstance(v, range) else v for name, v in given["vary"].items()}
    own = {key: value for key, value in scene.data.get("sweep", {}).items() if key != "runs" or "vary" not in given}
    return own | {key: plain_copy(value) for key, value in given.items()}


def make_plan(scene: Scene, table: Mapping[str, Any]) -> Plan:
    """`table` is as the `sweep` key has it. Raises `SceneError` for whatever would stop a run."""
    is_own = bool(table) and table == scene.data.get("sweep")
    place: Place = ("sweep",) if is_own else ()
    with naming_file(str(scene.path or "") if is_own else "", scene.source_text if is_own else ""):
        options: SweepOptions = SWEEP.read(table, place)
        axes = _make_axes(scene, options, (*place, "vary"))
        longest = max(
            [scene.ticks, *(_check_extremes(scene, axis, (*place, "vary", axis.input.name)) for axis in axes)]
        )
        if options.until.strip():  # Other throws may take longer than the one that the scene was fitted to.
            longest = max(longest, min(2 * longest, MAX_SWEEP_TICKS))
        subject = options.subject or _default_subject(scene, place)
        kind = _kind_of(scene, subject, (*place, "subject"))
        plan = Plan(
            axes=axes,
            repeats=options.runs or _default_repeats(axes),
            first_seed=scene.setup.seed,
            subject=subject,
            ticks=longest if options.ticks is None else options.ticks,
            until=options.until.strip(),
            condition_names=("tick", *numbers_of(create_entity(subject, kind).fields())),
            tolerance=options.tolerance,
            group_by=options.group_by,
            target=options.target and options.target._replace(dimension=options.target.dimension or scene.dimension),
            refine=options.refine,
        )
        _check(plan, place)
    return plan


def _make_axes(scene: Scene, options: SweepOptions, place: Place) -> tuple[Axis, ...]:
    axes: dict[object, Axis] = {}
    for name, values in options.vary.items():
        varied = find_input(scene, name, (*place, name))
        if varied[1:] in axes:
            raise Refusal((*place, name), tr("This input is varied twice."))
        axes[varied[1:]] = make_axis(varied, values, (*place, name))
    return tuple(axes.values())


def _default_repeats(axes: tuple[Axis, ...]) -> int:
    has_grid = any(isinstance(axis, Grid) and len(axis.values) > 1 for axis in axes)
    is_random = not axes or any(isinstance(axis, Distribution) for axis in axes)
    return DEFAULT_RUNS if is_random and not has_grid else 1


def _check_extremes(scene: Scene, axis: Axis, place: Place) -> int:
    """Returns the longest run, since a scene without `ticks` ends some time after its last action."""
    longest = 0
    for value in axis.extremes:
        try:
            longest = max(longest, scene_with(scene, {axis.input: value}).ticks)
        except SceneError as error:
            problem = tr("With {value}: {problem}", value=value, problem=error.problem)
            raise Refusal(place, problem, error.fix) from None
    return longest


def _default_subject(scene: Scene, place: Place) -> str:
    thrown = [action.keys["as"] for action in scene.setup.actions if action.do == "throw"]
    followed = [scene.camera["follow"]] if "follow" in scene.camera else []
    attacked = [action.keys["target"] for action in scene.setup.actions if action.do == "attack"]
    flying = [name for name, kind in scene.kinds.items() if kind.family in _PROJECTILES]
    simulated = [name for name, kind in scene.kinds.items() if kind.family != "inert"]
    if not simulated:
        raise Refusal(
            place, tr("The scene has no entity to follow."), tr("Add an entity, or an action that makes one.")
        )
    return str([*thrown, *followed, *attacked, *flying, *simulated][0])


def _kind_of(scene: Scene, subject: str, place: Place) -> EntityKind:
    """An entity that the game makes, such as `tnt#2`, is named after its type."""
    type_name, _, count = subject.partition("#")
    made = find_entity_kind(type_name) if count.isdigit() and subject not in scene.kinds else None
    if made is None:
        require_defined(subject, scene.kinds, place)
    return made or scene.kinds[subject]


def _check(plan: Plan, place: Place) -> None:
    if (plan if plan.target is None else thinned(plan)).total > MAX_RUNS:
        raise too_many_runs((*place, "vary"))
    if plan.ticks > MAX_SWEEP_TICKS:
        problem = tr("A run of a sweep has at most 100,000 ticks.")
        raise Refusal((*place, "ticks"), problem, tr("Give the sweep fewer ticks than the scene."))
    if plan.repeats > 1 and not plan.counts_seeds and all(isinstance(axis, Grid) for axis in plan.axes):
        problem = tr("The seeds are listed and no input is random, so further runs would all be the same.")
        raise Refusal((*place, "runs"), problem, tr("Leave out either the seed or the number of runs."))
    try:
        plan.condition()
    except SceneError as error:
        raise Refusal((*place, "until"), error.problem, error.fix) from None
