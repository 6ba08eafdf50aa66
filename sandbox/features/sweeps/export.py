"""A sweep's result as CSV and JSON, at full precision."""

import json
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from sandbox.features.sweeps.report import group_cause, group_title
from sandbox.features.sweeps.result import SweepResult
from sandbox.scene.schema.sweep_keys import FIELDS
from sandbox.text.spreadsheets import csv_rows

_PLACE = ("cell.x", "cell.y", "cell.z", "dimension")


def _finite(value: Any) -> Any:
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _csv_lines(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> Iterator[str]:
    yield csv_rows([header])
    for row in rows:
        yield csv_rows([map(_finite, row)])


def runs_csv(result: SweepResult) -> Iterator[str]:
    names = [varied.name for varied in result.plan.inputs]
    rows = (
        [run.number, *run.inputs.values(), run.group, *run.ending, run.tick, *run.pos, *run.vel, run.distance, *place]
        for run in result
        for place in [(*(run.cell or (None, None, None)), run.dimension)]
    )
    return _csv_lines(["run", *names, "group", "ending", "what", "tick", *FIELDS, "distance", *_PLACE], rows)


def spread_csv(result: SweepResult) -> Iterator[str]:
    spread = result.spread
    cells = np.stack([spread.low, spread.high, spread.width], 2)
    rows = ([int(t), int(spread.counts[t]), *cells[t].ravel().tolist()] for t in np.flatnonzero(spread.counts))
    return _csv_lines(
        ["tick", "runs", *(f"{name}.{part}" for name in FIELDS for part in ("min", "max", "spread"))], rows
    )


def _by_field(values: Iterable[float]) -> dict[str, float | None]:
    return {name: _finite(float(value)) for name, value in zip(FIELDS, values, strict=True)}


def json_text(result: SweepResult) -> Iterator[str]:
    """One object, in pieces, with a line for each run."""
    plan, spread = result.plan, result.spread
    overall, by_axis = (None, []) if plan.target else result.alignment[:2]
    summary = {
        "verdict": result.verdict,
        "aligned": overall and overall._asdict(),
        "aligned_axes": [agreement._asdict() for agreement in by_axis],
        "subject": plan.subject,
        "inputs": [varied.name for varied in plan.inputs],
        "total": plan.total,
        "done": len(result),
        "cancelled": result.cancelled,
        "tolerance": plan.tolerance,
        "warnings": result.warnings,
        "groups": [
            {
                "count": group.count,
                "ending": group.ending.kind,
                "what": group.ending.what,
                "cell": next(iter(group.cells), None),
                "cells": [{"cell": cell, "count": count} for cell, count in group.cells.items()],
                "dimension": group.elsewhere or result.scene.setup.dimension,
                "ticks": group.ticks,
                "min": _by_field(group.low),
                "max": _by_field(group.high),
                "first_run": int(group.runs[0]),
                "sentence": group_title(result, group),
                "cause": group_cause(group),
            }
            for group in result.groups
        ],
        "spread": [
            {
                "tick": t,
                "runs": int(spread.counts[t]),
                "min": _by_field(spread.low[t]),
                "max": _by_field(spread.high[t]),
            }
            for t in np.flatnonzero(spread.counts).tolist()
        ],
        "nearest": [match._asdict() for match in result.nearest],
        "best": result.best and {key: value for key, value in result.best._asdict().items() if key != "run"},
    }
    yield json.dumps(summary).removesuffix("}") + ', "runs": ['
    for row, run in enumerate(result):
        data = {"run": run.number, "inputs": run.inputs, "group": run.group, "tick": run.tick, "cell": run.cell}
        state = {"pos": [*map(_finite, run.pos)], "vel": [*map(_finite, run.vel)], "distance": _finite(run.distance)}
        yield ("," if row else "") + "\n" + json.dumps(data | state | {"dimension": run.dimension})
    yield "\n]}\n"
