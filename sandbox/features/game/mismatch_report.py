"""A report of a mismatch that is safe to publish: the scene, the log's lines about it, and the versions.

Nothing is copied and then cleaned. Both files are written anew from numbers and from names that we know.
"""

import platform
import sys
from collections import Counter
from pathlib import Path
from typing import Any, Final

from sandbox.analysis.moments import with_fixed_ticks
from sandbox.features.game.datapack.rehearsal import rehearse
from sandbox.features.game.logs.game_log import GameLog, parse_log
from sandbox.features.game.logs.log_result import with_expectations
from sandbox.files.writing import write_archive
from sandbox.resources import program_version
from sandbox.scene import Scene, load
from sandbox.scene.build.dimension_rows import placed_in
from sandbox.scene.edits.references import ids_made_by, with_ids_replaced
from sandbox.scene.flattening import self_contained
from sandbox.scene.saving import scene_text
from sandbox.text import tr

# Whatever else a scene has is for people, and may name them.
_PHYSICS: Final = (
    "format", "version", "ticks", "seed", "block_updates", "tolerance", "knockback", "dimension", "chunks", "blocks",
    "moving_blocks", "pending_ticks", "entities", "actions", "simulation_distance", "duel",
)  # fmt: skip
_HOW_TO_REPEAT: Final = "sandbox compare scene.toml --against game.log"


def write_report(scene: Scene, log: GameLog, path: Path) -> str:
    """Returns what to tell the user."""
    scene = with_fixed_ticks(scene)
    data = {key: value for key, value in self_contained(scene).items() if key in _PHYSICS} | {"ticks": scene.ticks}
    data = _with_throws_pinned(data, scene)
    new_ids = _new_ids(data)
    bare = load(with_ids_replaced(_without_texts(data, {}), new_ids))
    lines = log.plain_text(scene, new_ids)
    comparison = parse_log(lines).compare(bare)
    summary = [
        comparison.sentence, *comparison.notes, "", f"Minecraft Java Edition {scene.version}",
        f"sandbox {program_version()}, Python {platform.python_version()}, {sys.platform} {platform.machine()}",
        "", _HOW_TO_REPEAT, "",
    ]  # fmt: skip
    expecting = scene_text(with_expectations(bare, comparison))
    write_archive(path, {"scene.toml": expecting, "game.log": lines, "report.txt": "\n".join(summary)})
    return tr("Wrote {file}. It holds no names, chat, signs or paths, but it does hold coordinates.", file=path.name)


def _with_throws_pinned(data: dict[str, Any], scene: Scene) -> dict[str, Any]:
    """A throw's spread is drawn from its entity's id, which is about to change."""
    actions = data.get("actions", [])
    thrown = rehearse(scene).thrown if any(row["do"] == "throw" for row in actions) else {}

    def pinned(row: dict[str, Any]) -> dict[str, Any]:
        start = {key: list(thrown[row["as"]][key]) for key in ("pos", "vel")}
        spawn = {"tick": row["tick"], "do": "spawn", "id": row["as"], "type": row["type"], "owner": row["id"]}
        return placed_in(spawn | start, thrown[row["as"]]["dimension"], scene.dimension)

    return data | {"actions": [pinned(row) if row["do"] == "throw" and row["as"] in thrown else row for row in actions]}


def _new_ids(data: dict[str, Any]) -> dict[str, str]:
    """People name entities after players. Each is named by its type instead."""
    new_ids: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for row in [*data.get("entities", []), *data.get("actions", [])]:
        if made := ids_made_by(row):
            stem = "entity" if row.get("inert") else str(row["type"]).lower().rpartition(":")[2]
            counts[stem] += 1
            name = row["as"] if row.get("do") == "throw" else row["id"]
            new_name = f"{stem}_{counts[stem]}" + "_" * (len(made) > 1)
            new_ids |= {old: new_name + old.removeprefix(name) for old in (name, *made)}
    return new_ids


def _without_texts(value: Any, marks: dict[str, int]) -> Any:
    """Carried NBT goes. An item's contents, such as a book's author, become a number that tells it from others."""
    if isinstance(value, list):
        return [_without_texts(element, marks) for element in value]
    if not isinstance(value, dict):
        return value
    kept = {key: _without_texts(inner, marks) for key, inner in value.items() if key not in ("nbt", "contents")}
    return kept | (
        {"contents": marks.setdefault(repr(value["contents"]), len(marks) + 1)} if value.get("contents") else {}
    )
