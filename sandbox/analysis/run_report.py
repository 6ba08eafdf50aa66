"""What `sandbox run` prints: each tick as a table for people, as JSON or as CSV."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Final, NamedTuple

from sandbox.analysis.block_changes import WorldWatcher
from sandbox.analysis.simulation import Simulation
from sandbox.physics.core.dimensions import OVERWORLD
from sandbox.physics.core.geometry import Cell, Direction
from sandbox.physics.core.namespaces import namespaced
from sandbox.physics.state.entity_kinds import EntityKind
from sandbox.physics.state.level import Level
from sandbox.physics.state.trace import Node
from sandbox.text import tr
from sandbox.text.columns import padded
from sandbox.text.spreadsheets import csv_rows


class TickReport(NamedTuple):
    tick: int
    entities: dict[str, dict[str, Any]]
    blocks: list[dict[str, Any]] | None  # None unless they were asked for.
    steps: list[Node] | None


def tick_reports(simulation: Simulation, ticks: int, trace: bool = False, blocks: bool = False) -> Iterator[TickReport]:
    """Tick 0 of a fresh simulation, then each tick as it is run."""
    world = simulation.world
    watcher = WorldWatcher(world, from_nothing=True)
    for tick in range(ticks + 1):
        steps = None
        if trace:
            steps = (simulation.step() if tick else simulation.start_steps()).children
        elif tick:
            simulation.run(1)
        changed = None
        if blocks:
            changed = [
                _block_report(world.levels[dimension], cell)
                for dimension, (cells, slots) in watcher.catch_up(world).items()
                for cell in sorted({*cells, *(cell for cell, _ in slots)})
            ]
        yield TickReport(tick, simulation.report()["entities"], changed, steps)


def _block_report(level: Level, cell: Cell) -> dict[str, Any]:
    state, items = level.blocks.at(cell), level.containers.get(cell, ())
    report: dict[str, Any] = {"pos": list(cell), "state": str(state)}
    if level.world.bounded:
        report["dimension"] = level.dimension
    if state.type.slots or items:
        report["items"] = [{"slot": slot, "item": namespaced(stack.item), "count": stack.size} for slot, stack in items]
    return report


def _words_for(node: Node) -> tuple[str, str]:
    from sandbox.analysis.steps import describe

    story = describe(node)
    return story.title, story.sentence


def _all_steps(report: TickReport) -> Iterator[Node]:
    return (node for step in report.steps or () for node in step.walk())


def json_lines(reports: Iterable[TickReport]) -> Iterator[str]:
    for report in reports:
        line: dict[str, Any] = {"tick": report.tick, "entities": report.entities}
        if report.blocks is not None:
            line["blocks"] = report.blocks
        if report.steps is not None:
            line["trace"] = [step_data(step) for step in report.steps]
        yield json.dumps(line) + "\n"


def step_data(node: Node) -> dict[str, Any]:
    title, sentence = _words_for(node)
    return {
        "kind": node.kind,
        "subject": _plain(node.subject),
        "dimension": node.dimension,
        "title": title,
        "sentence": sentence,
        "data": _plain(node.data),
        "writes": [_plain(write._asdict()) for write in node.writes],
        "children": [step_data(child) for child in node.children],
    }


def _plain(value: Any) -> Any:
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Direction | EntityKind):
        return value.name
    if isinstance(value, Mapping):
        return {str(key): _plain(entry) for key, entry in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(_plain, value))
    if isinstance(value, list | tuple):
        return [_plain(entry) for entry in value]
    return _plain(value.boxes) if hasattr(value, "boxes") else str(value)


_CSV_COLUMNS: Final = (
    "tick id type pos.x pos.y pos.z vel.x vel.y vel.z on_ground "
    "piston_movement_delta.x piston_movement_delta.y piston_movement_delta.z "
    "supporting_block.x supporting_block.y supporting_block.z "
    "health sprinting server_vel.x server_vel.y server_vel.z in_ground fuse"
)


def csv_lines(reports: Iterable[TickReport]) -> Iterator[str]:
    """A row for each step, each entity and each changed block."""
    for report in reports:
        columns = _CSV_COLUMNS.split()
        columns += ["state", "items"] if report.blocks is not None else []
        columns += ["step", "title", "sentence"] if report.steps is not None else []
        columns += ["gliding", "dimension", "frozen"]  # Last, so that scripts which count columns go on working.
        header = csv_rows([columns]) if report.tick == 0 else ""
        rows = [
            {
                "step": "/".join(["", *map(str, node.path)]),
                **dict(zip(("title", "sentence"), _words_for(node), strict=True)),
            }
            for node in _all_steps(report)
        ]
        rows += [{"id": entity_id, **fields} for entity_id, fields in report.entities.items()]
        cells = (dict(_csv_cells(row), tick=report.tick) for row in rows + (report.blocks or []))
        yield header + csv_rows(map(row.get, columns) for row in cells)


def _csv_cells(row: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in row.items():
        if name == "items" or isinstance(value, bool):
            yield name, json.dumps(value)
        elif isinstance(value, list | tuple):
            yield from zip((f"{name}.x", f"{name}.y", f"{name}.z"), value, strict=True)
        else:
            yield name, value


_NUMBER_WIDTH: Final = 20
# The table mentions any other field only when it does not have this value.
_USUAL: Final[dict[str, Any]] = {"piston_movement_delta": [0.0, 0.0, 0.0], "health": 20.0, "dimension": OVERWORLD}


def table_lines(reports: Iterable[TickReport], ids: Iterable[str]) -> Iterator[str]:
    """Numbers are printed in full, since the last digit is often the point."""
    id_width = min(max([6, *map(len, ids)]), 24)

    def line(tick: str, name: str, numbers: Iterable[str], rest: str) -> str:
        cells = [padded(tick, 6), padded(name, id_width), *(text.ljust(_NUMBER_WIDTH) for text in numbers), rest]
        return " ".join(cells).rstrip() + "\n"

    yield line(tr("tick"), tr("entity"), [" x", " y", " z", " vx", " vy", " vz"], tr("state"))
    present: Iterable[str] = ()
    for report in reports:
        tick, lines = str(report.tick), []
        if report.steps:
            lines.append("\n")
        for node in _all_steps(report):
            lines.append(line(tick, "  " * len(node.path) + ": ".join(filter(None, _words_for(node))), (), ""))
        for name, fields in report.entities.items():
            lines.append(line(tick, name, [f"{value: }" for value in (*fields["pos"], *fields["vel"])], _notes(fields)))
        lines += [line(tick, name, (), f" {tr('removed')}") for name in present if name not in report.entities]
        for block in report.blocks or ():
            stacks = [f"{stack['slot']}={stack['item']}*{stack['count']}" for stack in block.get("items", ())]
            stacks += [f"dimension={block['dimension']}"] if block.get("dimension", OVERWORLD) != OVERWORLD else []
            cell = [f"{value: }" for value in block["pos"]]
            lines.append(line(tick, tr("block"), cell, " ".join([f" {block['state']}", *stacks])))
        present = report.entities
        yield "".join(lines) or line(tick, "", (), "")


def _notes(fields: Mapping[str, Any]) -> str:
    notes = []
    for name, value in fields.items():
        if value is True:
            notes.append(name)
        elif (
            name not in ("type", "pos", "vel", "server_vel")
            and value is not False
            and _plain(value) != _USUAL.get(name)
        ):
            notes.append(f"{name}={value if isinstance(value, str) else json.dumps(value, separators=(',', ':'))}")
    return " ".join(notes)
