"""Every run's path as a mark, and which of them lies under the pointer."""

from typing import Final

import numpy as np

from sandbox.analysis.marks import LineMark, Mark, PointMark
from sandbox.features.sweeps.result import SweepResult
from sandbox.features.sweeps.running.batch import Numbers
from sandbox.physics.core.geometry import Box, Vec3
from sandbox.text import tr
from sandbox.ui.viewport.pointer import Viewport
from sandbox.ui.widgets import theme
from sandbox.ui.widgets.theme import Color, px

# The largest group need not be the good one, so the first two are not green and red.
_COLORS: Final = (
    (0.2, 0.72, 0.95, 1.0), (1.0, 0.5, 0.12, 1.0), (1.0, 0.35, 0.7, 1.0), (0.3, 0.8, 0.35, 1.0),
    (0.7, 0.5, 1.0, 1.0), (0.95, 0.85, 0.2, 1.0), (1.0, 0.3, 0.3, 1.0), (0.6, 0.9, 0.85, 1.0),
)  # fmt: skip
COLORED_GROUPS: Final = len(_COLORS)
_MOST_POINTS: Final = 250_000
_PATHS_IN_MOTION: Final = 200
_REACH: Final = 5  # Pixels.


def group_color(group: int) -> Color:
    return _COLORS[group] if group < COLORED_GROUPS else theme.MUTED


class Paths:
    """The parts that lie in one dimension."""

    def __init__(self, result: SweepResult, dimension: str) -> None:
        self._lines: list[tuple[int, int, LineMark]] = []  # With their runs and groups.
        group_of = dict(zip(result.outcomes["run"].tolist(), result.group_numbers.tolist(), strict=True))
        kept = dict.fromkeys([*result.paths, *(int(group.runs[0]) for group in result.groups[:COLORED_GROUPS])])
        drawn: set[tuple[int, bytes]] = set()
        shapes = {run: _unshared(result.path_in(dimension, run), group_of[run], drawn) for run in kept}
        stride = 1 + sum(map(len, shapes.values())) // _MOST_POINTS
        for run, points in shapes.items():
            group = group_of[run]
            if len(points) > 1:
                corners = tuple(map(Vec3._make, np.concatenate([points[:-1:stride], points[-1:]]).tolist()))
                count = result.groups[group].count
                # A few of each rare outcome are drawn boldly, or the crowd would hide them.
                is_bold = (
                    0 < group < COLORED_GROUPS and 10 * count < len(result) and run in result.groups[group].runs[:3]
                )
                opacity = 1.0 if is_bold else max(0.35, min(1.0, 60 / count))
                mark = LineMark(corners, "trail", dotted_points=is_bold, color=group_color(group), opacity=opacity)
                self._lines.append((run, group, mark))
        self._lines.sort(key=lambda line: line[1])  # The rare ones come last, and so on top.
        self._ends = _end_marks(result, dimension)
        self.best_flight: Box = (0.0,) * 6  # Holds a search's best path up to the target, at any range.
        if (best := result.best) and result.plan.target and result.plan.target.dimension == dimension:
            flight = result.finest.path_in(dimension, best.run)[: best.tick + 1, :3]
            (x0, y0, z0), (x1, y1, z1) = (np.nanmin(flight, 0) - 2).tolist(), (np.nanmax(flight, 0) + 2).tolist()
            self.best_flight = (x0, y0, z0, x1, y1, z1)
        self._shown: dict[tuple[int | None, bool], tuple[Mark, ...]] = {}
        segments = [np.array(mark.points) for _, _, mark in self._lines]
        self._starts = np.concatenate([np.zeros((0, 3)), *(points[:-1] for points in segments)])
        self._steps = np.concatenate([np.zeros((0, 3)), *(np.diff(points, axis=0) for points in segments)])
        lengths = [len(points) - 1 for points in segments]
        self._runs = np.repeat([run for run, _, _ in self._lines], lengths)
        self._groups = np.repeat([group for _, group, _ in self._lines], lengths)

    def marks(self, only_group: int | None, in_motion: bool) -> tuple[Mark, ...]:
        """During playback the marks are packed again for every frame, so it gets a sample."""
        if (only_group, in_motion) not in self._shown:
            lines = [mark for _, group, mark in self._lines if only_group in (None, group)]
            stride = 1 + len(lines) // _PATHS_IN_MOTION if in_motion else 1
            self._shown[only_group, in_motion] = (*lines[::stride], *self._ends)
        return self._shown[only_group, in_motion]

    def run_under(self, viewport: Viewport, only_group: int | None) -> int | None:
        if not len(self._runs):
            return None
        origin, direction = np.array(viewport.ray[0]), np.array(viewport.ray[1])
        # Seen along the ray, each segment is a flat one, and the pointer is at its origin.
        offsets = self._starts - origin
        flat_starts = offsets - np.outer(offsets @ direction, direction)
        flat_steps = self._steps - np.outer(self._steps @ direction, direction)
        lengths = np.maximum(np.einsum("ij,ij->i", flat_steps, flat_steps), 1e-30)
        shares = np.clip(-np.einsum("ij,ij->i", flat_starts, flat_steps) / lengths, 0.0, 1.0)
        misses = np.linalg.norm(flat_starts + shares[:, None] * flat_steps, axis=1)
        if only_group is not None:
            misses[self._groups != only_group] = np.inf
        best = int(misses.argmin())
        pixel = viewport.to_screen(Vec3(*(self._starts[best] + shares[best] * self._steps[best]).tolist()))
        is_near = pixel is not None and np.hypot(*np.subtract(pixel, viewport.mouse)) <= px(_REACH)
        return int(self._runs[best]) if is_near and np.isfinite(misses[best]) else None


def _unshared(path: Numbers, group: int, drawn: set[tuple[int, bytes]]) -> Numbers:
    """The positions, without the rest that the path shares with an earlier one of its group."""
    frames: Numbers = path[~np.isnan(path[:, 0])]
    end = len(frames)
    while end > 1 and (group, frames[end - 2 : end].tobytes()) in drawn:
        end -= 1
    if len(drawn) < _MOST_POINTS:
        drawn.update((group, frames[index - 1 : index + 1].tobytes()) for index in range(1, end))
    return frames[:end, :3]


def _end_marks(result: SweepResult, dimension: str) -> list[Mark]:
    marks: list[Mark] = []
    for number, group in enumerate([] if result.plan.chosen else result.groups[:COLORED_GROUPS]):
        run = result.run(int(group.runs[0]))
        if (
            run.dimension == dimension
            and not np.isnan(run.pos.x)
            and max(np.subtract(group.high[:3], group.low[:3])) < 1.0
        ):
            marks.append(PointMark(run.pos, "note", f"× {group.count:,}", color=group_color(number)))
    if result.plan.target and result.plan.target.dimension == dimension and result.best:
        wanted = np.array(result.plan.target.state[:3])
        place = Vec3(*np.where(np.isnan(wanted), result.best.pos, wanted).tolist())
        marks += [] if np.isnan(wanted).all() else [PointMark(place, "target", tr("Search target"))]
    return marks
