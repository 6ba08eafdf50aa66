"""The subject's state after the last blast, as a linear function of the counts, and its flight from there."""

from collections.abc import Mapping, Sequence
from typing import Final

import numpy as np

from sandbox.features.sweeps.inputs import Input, Setting
from sandbox.features.sweeps.plan import Plan
from sandbox.features.sweeps.running.batch import Numbers
from sandbox.features.sweeps.running.course import ABSENT, OUT_OF_TICKS, Ending, Readings, explain_removal
from sandbox.features.sweeps.running.variant import Variant
from sandbox.physics.core.geometry import Vec3
from sandbox.physics.state.world import World
from sandbox.physics.tick.phases import run_tick, start_world
from sandbox.scene import Scene
from sandbox.scene.syntax.conditions import holds

# Small counts are quick to run. Neither is 1, since the first TNT of a stack is the only one that nothing has pushed.
_FEW, _MORE = 2, 4
_QUIET_TICKS: Final = 400  # After so long with no blast and no action to come, the launch is over.


class Launch:
    """`tick` is None if no blast reaches the subject, or if it does not outlive them."""

    def __init__(self, scene: Scene, plan: Plan, counts: Sequence[Input], others: Mapping[Input, Setting]) -> None:
        self.plan = plan
        self.counts: Numbers = np.full(len(counts), float(_FEW))  # Those for which `state` is exact.
        self.tick: int | None = None
        few = {**others, **dict.fromkeys(counts, _FEW)}
        variant = Variant(scene, few)
        self._world = world = start_world(variant.setup)
        while world.time <= plan.ticks:
            if any(event.kind == "blast" and event.subject == plan.subject for event in world.events):
                self.tick, self._world = world.time, world.copy()
            if self.tick is not None and world.time > max(self.tick, variant.last_action) + _QUIET_TICKS:
                break
            run_tick(world)
        self.state = self._state_in(self._world)
        probes = [self._state_in(self._run_to_launch(Variant(scene, few | {count: _MORE}))) for count in counts]
        self.slopes: Numbers = (np.array(probes) - self.state).T / (_MORE - _FEW)
        if np.isnan(self.slopes).any():
            self.tick = None

    def _run_to_launch(self, variant: Variant) -> World:
        world = start_world(variant.setup)
        while world.time < (self.tick or 0):
            run_tick(world)
        return world

    def _state_in(self, world: World) -> Numbers:
        entity = world.entities.get(self.plan.subject)
        return np.array((*entity.pos, *entity.vel) if entity else ABSENT)

    def state_for(self, counts: Numbers) -> Numbers:
        return self.state + self.slopes @ (counts - self.counts)

    def learn(self, counts: Numbers, path: Numbers) -> bool:
        """Take in an exact run, by Broyden's rule. Returns whether it was as foreseen."""
        if self.tick is None or self.tick >= len(path) or np.isnan(path[self.tick]).any():
            return False
        state, change = path[self.tick], counts - self.counts
        surprise = state - self.state_for(counts)
        if change.any():
            self.slopes = self.slopes + np.outer(surprise, change) / (change @ change)
        self.counts, self.state = counts, state
        return bool(abs(surprise).max() < 1e-7)

    def flight(self, counts: Numbers, last_tick: int | None = None) -> tuple[Numbers, Ending]:
        """A path as a run's, among the real blocks, from the foreseen launch on.

        Rows are NaN before that, and outside the target's dimension.
        With a `last_tick` it goes on to that, whatever the plan's condition says.
        """
        plan, world = self.plan, self._launched(counts)
        condition, last_tick = (plan.condition(), plan.ticks) if last_tick is None else (None, last_tick)
        frames: list[Sequence[float]] = [ABSENT] * world.time
        subject, dimension = world.entities[plan.subject], plan.target and plan.target.dimension
        while entity := world.entities.get(plan.subject):
            frames.append((*entity.pos, *entity.vel) if entity.dimension == dimension else ABSENT)
            if condition and holds(condition, Readings(entity, world.time)):
                return np.array(frames), Ending("until")
            if world.time >= last_tick:
                return np.array(frames), OUT_OF_TICKS
            run_tick(world)
        before = self._launched(counts)
        while before.time < world.time - 1:
            run_tick(before)
        ending, point, _ = explain_removal(before, plan.subject)
        last = (*(point or frames[-1][:3]), *frames[-1][3:]) if subject.dimension == dimension else ABSENT
        return np.array([*frames, last]), ending

    def _launched(self, counts: Numbers) -> World:
        world, (x, y, z, *velocity) = self._world.copy(), self.state_for(counts).tolist()
        entity = world.entities[self.plan.subject]
        world.levels[entity.dimension].place(entity, x, y, z)
        entity.set_velocity(Vec3(*velocity))
        return world
