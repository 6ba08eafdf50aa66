"""`include`: schematics, and boxes of world saves, placed in a scene."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sandbox.formats.saves.folders import files_of_box, world_folder
from sandbox.formats.schematics import Schematic, Wrapping
from sandbox.physics.core.dimensions import OVERWORLD
from sandbox.physics.state.setup import ENTITY_KEYS, PendingTick
from sandbox.scene.build.layout import Layout
from sandbox.scene.build.roster import PlacedEntity
from sandbox.scene.schema.build_keys import MOVING_BLOCK, PENDING_TICK
from sandbox.scene.schema.entity_keys import ENTITY
from sandbox.scene.schema.values import list_of
from sandbox.scene.syntax.places import Place, Refusal
from sandbox.text import tr


@dataclass
class Included:
    """All that a scene's schematics bring."""

    layouts: dict[str, Layout] = field(default_factory=dict)  # By dimension, as are the pending ticks.
    entities: list[PlacedEntity] = field(default_factory=list)
    entity_entries: list[dict[str, Any]] = field(default_factory=list)  # The same, as a scene writes them.
    pending_ticks: dict[str, list[PendingTick]] = field(default_factory=dict)
    wrappings: list[Wrapping] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)

    def layout_in(self, dimension: str) -> Layout:
        return self.layouts.get(dimension) or Layout()

    def add(self, schematic: Schematic, path: Path, place: Place, dimension: str | None = None) -> None:
        """`dimension` is None in a scene that names none."""
        entries, layout = schematic.entries, self.layouts.setdefault(dimension or OVERWORLD, Layout())
        layout.paste(schematic.blocks, place)
        layout.add_blocks(entries.get("blocks", []), (*place, "blocks"))
        layout.add_unlisted_hoppers()
        here = (*place, "moving_blocks")
        layout.add_moving_blocks(
            dict(enumerate(list_of(MOVING_BLOCK).read(entries.get("moving_blocks", []), here))), here
        )
        ticks = list_of(PENDING_TICK).read(entries.get("pending_ticks", []), (*place, "pending_ticks"))
        self.pending_ticks.setdefault(dimension or OVERWORLD, []).extend(ticks)
        for index, entry in enumerate(self._with_free_ids(entries.get("entities", []))):
            here, entry = (*place, "entities", index), entry | ({"dimension": dimension} if dimension else {})
            simulated = {key: value for key, value in entry.items() if key != "nbt"}
            self.entities.append((ENTITY.read(simulated, here), here))
            self.entity_entries.append(entry)
        layout.tags |= schematic.tags
        self.wrappings.append(schematic.wrapping)
        self.warnings += schematic.warnings
        self.files.append(path)

    def _with_free_ids(self, entries: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """Two schematics may use the same ids. The second then has `tnt@2` for its `tnt`."""
        taken = {entry["id"] for entry in self.entity_entries}
        keys = ["id", *(key for key, kind in ENTITY_KEYS.items() if kind == "entity")]
        return [
            entry | {key: f"{entry[key]}@{len(self.files) + 1}" for key in keys if entry.get(key) in taken}
            for entry in entries
        ]


def included_path(entry: Mapping[str, Any], folder: Path) -> Path:
    """A scene written on Windows may have backslashes."""
    return folder / str(entry["file"]).replace("\\", "/")


def dimension_of_worlds(entries: list[dict[str, Any]], folder: Path) -> str | None:
    """That of a scene which names none itself: None without a world, and else the one that all its includes share."""
    if not any("crop" in entry and world_folder(included_path(entry, folder)) for entry in entries):
        return None
    names: set[str] = {entry.get("dimension", OVERWORLD) for entry in entries}
    return names.pop() if len(names) == 1 else OVERWORLD


def source_files(entry: Mapping[str, Any], folder: Path) -> list[Path]:
    """The files whose change may change what an entry brings. `INCLUDE` has read it."""
    path = included_path(entry, folder)
    world = world_folder(path)
    return files_of_box(world, entry.get("dimension"), *entry["crop"]) if world and "crop" in entry else [path]


def repointed(entry: dict[str, Any], old_folder: Path, new_folder: Path) -> dict[str, Any]:
    """The entry as a scene in another folder must write it. An absolute path stays."""
    old, new = os.path.realpath(old_folder), os.path.realpath(new_folder)
    if old == new or os.path.isabs(entry["file"]):
        return entry
    return entry | {"file": path_from(new_folder, included_path(entry, Path(old)))}


def path_from(folder: Path, path: Path) -> str:
    try:
        return Path(os.path.relpath(path, os.path.realpath(folder))).as_posix()
    except ValueError:  # On Windows, no relative path leads to another drive.
        return path.as_posix()


def read_included(entry: Mapping[str, Any], folder: Path, place: Place) -> Schematic:
    from sandbox.formats.builds.opening import read_outline, read_schematic, read_world
    from sandbox.scene.build.turns import Turn

    path = included_path(entry, folder)
    if world := world_folder(path):
        for key in sorted(entry.keys() & {"origin", "rotate", "mirror"}):
            raise Refusal((*place, key), tr("A world keeps its own coordinates."), tr("Remove the key."))
        if "crop" not in entry:
            fix = tr("Add crop = { from = [X, Y, Z], to = [X, Y, Z] }, with two opposite corners.")
            raise Refusal(place, tr("A world is too large to open whole."), fix)
        return read_world(world, entry.get("dimension"), entry["crop"])
    if not os.path.isfile(path):
        problem = tr("There is no file {path}.", path=path)
        raise Refusal((*place, "file"), problem, tr("The path starts from the scene's folder."))
    origin, crop = entry.get("origin", (0, 0, 0)), entry.get("crop")
    turn = Turn(entry.get("rotate", 0) // 90, entry.get("mirror", ""))
    if turn.only_moves:
        return read_schematic(path, origin, crop)
    turn = turn.putting(origin, Turn(shift=origin).cell([side - 1 for side in read_outline(path).size]), origin)
    return turn.schematic(read_schematic(path, origin, crop and turn.undone().box(*crop)))


def include_all(entries: list[dict[str, Any]], folder: Path) -> Included:
    included = Included()
    for index, entry in enumerate(entries):
        place = ("include", index)
        included.add(read_included(entry, folder, place), included_path(entry, folder), place, entry.get("dimension"))
    return included
