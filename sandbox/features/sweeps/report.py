"""A sweep's result in sentences and a table."""

import math
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Final

import numpy as np

from sandbox.analysis.dimension_names import dimension_title
from sandbox.features.sweeps.groups import Group
from sandbox.features.sweeps.inputs import Setting
from sandbox.features.sweeps.verdict import verdict, verdict_details
from sandbox.physics.core.geometry import Cell
from sandbox.scene.schema.sweep_keys import FIELDS
from sandbox.text import exact, number, phrase, tr
from sandbox.text.columns import aligned

if TYPE_CHECKING:
    from sandbox.features.sweeps.result import Match, SweepResult

SHOWN_GROUPS: Final = 12
_SHOWN_MATCHES: Final = 5
_SHOWN_TICKS: Final = 40
_SHORT_NAMES: Final = ("x", "y", "z", "vx", "vy", "vz")
_EVENT_NAMES: Final = {
    "push": phrase("piston push"), "launch": phrase("slime launch"), "collision": phrase("collision"),
    "blast": phrase("blast"), "knockback": phrase("knockback"), "teleport": phrase("teleport"), "hit": phrase("hit"),
    "portal": phrase("portal crossing"), "freeze": phrase("freeze"), "thaw": phrase("thaw"),
    "lid_push": phrase("lid push"),
}  # fmt: skip
_REMOVALS: Final = {
    "exploded": phrase("{count} explode in {ticks}"),
    "died": phrase("{count} die in {ticks}"),
    "despawned": phrase("{count} despawn in {ticks}"),
}


def inputs_text(inputs: Mapping[str, Setting]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in inputs.items())


def headline(result: "SweepResult") -> str:
    plan = result.plan
    if len(result) < plan.total:
        return tr("Stopped after {done:,} of {total:,} runs.", done=len(result), total=plan.total)
    names = ", ".join(varied.name for varied in plan.inputs) or tr("nothing")
    if plan.chosen is not None:
        return tr("Solved for {names}, and confirmed by {total:,} exact runs.", names=names, total=plan.total)
    return tr("{total:,} runs of {subject}, varying {names}.", total=plan.total, subject=plan.subject, names=names)


def group_title(result: "SweepResult", group: Group) -> str:
    title = _ending_text(result, group)
    if group.elsewhere:
        return tr("{ending}, in {dimension}", ending=title, dimension=dimension_title(group.elsewhere))
    return title


def _ending_text(result: "SweepResult", group: Group) -> str:
    """Such as "12 hit the piston at (0, 64, 0) in tick 7"."""
    count = tr("{count:,} of {total:,}", count=group.count, total=len(result))
    (first, last), (kind, what) = group.ticks, group.ending
    ticks = tr("tick {tick}", tick=first) if first == last else tr("ticks {first} to {last}", first=first, last=last)
    if kind == "hit_block":
        block, cell = what.replace("_", " "), _cell_text(next(iter(group.cells)))
        if len(group.cells) == 1:
            return tr("{count} hit the {block} at {cell} in {ticks}", count=count, block=block, cell=cell, ticks=ticks)
        text = phrase("{count} hit the {block} in {ticks}, in {cells:,} cells, most often {cell}")
        return tr(text, count=count, block=block, ticks=ticks, cells=len(group.cells), cell=cell)
    if kind == "hit_entity":
        return tr("{count} hit {entity} in {ticks}", count=count, entity=what, ticks=ticks)
    if kind == "removed":
        return tr(_REMOVALS.get(what, phrase("{count} are removed in {ticks}")), count=count, ticks=ticks)
    if kind == "absent":
        return tr("{count} never have {entity}", count=count, entity=result.plan.subject)
    if kind == "until":
        return tr("{count} meet the condition in {ticks}", count=count, ticks=ticks)
    if result.plan.until:
        return tr("{count} have not met the condition by {ticks}", count=count, ticks=ticks)
    extents = zip("xyz", group.low, group.high, strict=False)
    settled = [f"{axis} = {_fixed(low, 6)}" for axis, low, high in extents if high - low <= result.plan.tolerance]
    if settled:
        return tr("{count} end at {place}", count=count, place=", ".join(settled))
    return tr("{count} end in {ticks}", count=count, ticks=ticks)


def _cell_text(cell: Cell) -> str:
    """With a plain minus, to be pasted into a command."""
    return "({}, {}, {})".format(*cell)


def group_state(result: "SweepResult", group: Group) -> list[str]:
    """The position, and unless the subject is gone the velocity."""
    if math.isnan(group.low[0]):
        return []
    parts = [
        _extent(name, low, high, result.plan.tolerance)
        for name, low, high in zip(_SHORT_NAMES, group.low, group.high, strict=True)
    ]
    return [", ".join(parts[:3])] if group.ending.is_removal else [", ".join(parts[:3]), ", ".join(parts[3:])]


def _extent(name: str, low: float, high: float, tolerance: float) -> str:
    if low == high:
        return f"{name} = {exact(low).removesuffix('.0')}"
    # Enough decimals to tell the two ends apart.
    digits = min(max(2 - math.floor(math.log10(high - low)), 1), 17)
    if high - low <= tolerance:
        return f"{name} = {_fixed((low + high) / 2, max(digits - 3, 1))} ± {(high - low) / 2:.1g}"
    return tr("{name} from {low} to {high}", name=name, low=_fixed(low, digits), high=_fixed(high, digits))


def _fixed(value: float, digits: int) -> str:
    return f"{value:.{digits}f}".rstrip("0").rstrip(".")


def group_cause(group: Group) -> str:
    """What first sets it apart from the largest group, if that is not just its end."""
    deviation = group.deviation
    if deviation is None or (group.ending.is_removal and deviation.tick >= group.ticks[0]):
        return ""
    event = tr(_EVENT_NAMES[deviation.kind])
    if deviation.moved:
        tick, usual = deviation.moved
        return tr("Their {event} comes in tick {tick}, not {usual}.", event=event, tick=tick, usual=usual)
    if deviation.missing:
        return tr("They miss the {event} of tick {tick}.", event=event, tick=deviation.tick)
    return tr("They have an extra {event} in tick {tick}.", event=event, tick=deviation.tick)


def match_text(match: "Match") -> str:
    distance = number(match.distance, 9).replace("−", "-")
    if match.worst > match.distance * (1.0 + 1e-9):
        return tr("{distance} away on average, {worst} at worst", distance=distance, worst=f"{match.worst:.6g}")
    return tr("{distance} away in tick {tick}", distance=distance, tick=match.tick)


def candidates(result: "SweepResult") -> list[tuple["SweepResult", "Match"]]:
    """The nearest first, each with the result that has its run."""
    found = [(result, match) for match in result.nearest[:_SHOWN_MATCHES]]
    return [(result.refined, result.best), *found] if result.refined and result.best else found


def candidate_rows(result: "SweepResult") -> list[list[str]]:
    """A table as a pearl calculator gives it, with its heading."""
    listed = candidates(result)
    names = list(listed[-1][1].inputs)
    has_seeds = any(match.worst > match.distance * (1.0 + 1e-9) for _, match in listed)
    rows = [[*names, tr("tick"), *"xyz", *([tr("mean error"), tr("worst")] if has_seeds else [tr("error")]), tr("run")]]
    for source, match in listed:
        errors = [f"{error:.6g}" for error in (match.distance, match.worst)[: 1 + has_seeds]]
        run = str(match.run) if source is result else tr("refined")
        rows.append([*(str(match.inputs[name]) for name in names), str(match.tick)])
        rows[-1] += [*(_fixed(value, 4) for value in match.pos), *errors, run]
    return rows


def spread_text(width: float) -> str:
    return "-" if math.isnan(width) else f"{width:.3g}"


def report_lines(result: "SweepResult", every_tick: bool = False) -> Iterator[str]:
    first = verdict(result) if len(result) else ""
    found = [first, *(f"    {line}" for line in verdict_details(result))] if first else []
    # A verdict on some of the runs must not be taken for one on all.
    yield from [headline(result), *found] if len(result) < result.plan.total else [*found, headline(result)]
    if not len(result):
        return
    if result.plan.target:
        yield from _search_lines(result)
    if result.plan.chosen is not None and not every_tick:
        return
    yield ""
    for group in result.groups[:SHOWN_GROUPS]:
        yield group_title(result, group)
        example = result.run(int(group.runs[0]))
        details = [*group_state(result, group), group_cause(group)]
        details.append(tr("such as run {number}: {inputs}", number=example.number, inputs=inputs_text(example.inputs)))
        yield from (f"    {line}" for line in details if line)
    if rest := result.groups[SHOWN_GROUPS:]:
        yield tr(
            "{runs:,} more runs are in {groups:,} smaller groups.", runs=sum(g.count for g in rest), groups=len(rest)
        )
    if every_tick or not result.plan.target:
        yield from _spread_lines(result, every_tick)


def _search_lines(result: "SweepResult") -> Iterator[str]:
    if result.best is None:
        return
    yield ""
    yield tr("Nearest to the target")
    yield from (f"    {line}" for line in aligned(candidate_rows(result)))


def _spread_lines(result: "SweepResult", every_tick: bool) -> Iterator[str]:
    widths, counts = result.spread.width, result.spread.counts
    ticks = np.flatnonzero(counts)
    if not len(ticks):
        return
    yield ""
    yield tr("Spread, as the highest value minus the lowest:")
    if len(ticks) > _SHOWN_TICKS and not every_tick:
        # Both ends, and the ticks in which some spread changes by the largest factor, with the tick before.
        change = np.abs(np.diff(np.log(widths[ticks] + 1e-12), axis=0)).max(1)
        sharpest = np.argsort(-change, kind="stable")[: _SHOWN_TICKS // 3]
        ticks = ticks[np.unique([0, len(ticks) - 1, *sharpest, *(sharpest + 1)])]
    yield f"{'tick':>7}{'runs':>10}" + "".join(f"{name:>10}" for name in FIELDS)
    for row, tick in enumerate(ticks):
        if row and tick > ticks[row - 1] + 1:
            yield f"{'...':>7}"
        yield f"{tick:>7}{counts[tick]:>10,}" + "".join(f"{spread_text(width):>10}" for width in widths[tick])
