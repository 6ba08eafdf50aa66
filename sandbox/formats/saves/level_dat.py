"""`level.dat` and the players' files. The blocks need neither, so a save opens without them."""

import os
import re
import uuid
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Final, NamedTuple

from sandbox.files.errors import SceneError
from sandbox.files.limits import MAX_COORDINATE
from sandbox.files.reading import read_bytes
from sandbox.formats.game_data.read_block_entities import Entry
from sandbox.formats.game_data.read_entities import motion_keys, numbers
from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.nbt.binary import read_nbt, unzipped
from sandbox.formats.nbt.tags import Array, Compound
from sandbox.formats.nbt.typed_values import optional, whole_triple
from sandbox.formats.saves.folders import LEVEL_FILE, dimension_name
from sandbox.physics.core.dimensions import OVERWORLD
from sandbox.physics.core.geometry import Cell, cell_of
from sandbox.text import tr

_PLAYER_FOLDERS: Final = ("players/data", "playerdata")  # From 26.1, and before.
_PLAYER_KEYS: Final = ("vel", "yaw", "pitch", "on_ground")


class Place(NamedTuple):
    dimension: str
    cell: Cell


class LevelInfo(NamedTuple):
    name: str
    version_name: str  # As the game shows it, or empty.
    data_version: int | None
    player: Place | None  # Of single player; on a server, of whoever was saved last.
    spawn: Place | None
    player_keys: Entry  # That player as an entity of a scene, or nothing.
    holds_a_pearl: bool


def read_level(world: Path, remarks: Remarks | None = None) -> LevelInfo:
    data = _level_data(world, remarks or Remarks())
    player = optional(data, "Player", dict, {}) or _own_file(world, data.get("singleplayer_uuid"))
    version = optional(data, "Version", dict, {})
    number = optional(data, "DataVersion", int, 0) or optional(version, "Id", int, 0)
    return LevelInfo(
        re.sub("§.", "", optional(data, "LevelName", str, "")).strip() or Path(os.path.abspath(world)).name,
        optional(version, "Name", str, ""),
        int(number) or None,
        _place_of(player),
        _spawn_of(data),
        _player_keys(player) if _place_of(player) else {},
        _held_item(player) == "minecraft:ender_pearl",
    )


def entities_with_players(world: Path, dimension: str, remarks: Remarks) -> Iterator[Compound]:
    """What the game saves with a player and not in a chunk: a mount and, from 1.21.2, pearls in flight."""
    players = [optional(_level_data(world, Remarks()), "Player", dict, {})]
    for path in _player_files(world):
        try:
            raw = unzipped(read_bytes(path))
            if b"ender_pearls" in raw or b"RootVehicle" in raw:  # A server has thousands, and most hold neither.
                players.append(read_nbt(raw))
        except SceneError:
            remarks.add(tr("A player's file cannot be read, so any pearl that they have in flight is left out."))
    for player in players:
        mount = optional(optional(player, "RootVehicle", dict, {}), "Entity", dict, {})
        if mount and _dimension_in(player, "Dimension") == dimension:
            yield mount
        for pearl in optional(player, "ender_pearls", list, []):
            if isinstance(pearl, dict) and _dimension_in(pearl, "ender_pearl_dimension") == dimension:
                yield {"id": "minecraft:ender_pearl"} | pearl


def _level_data(world: Path, remarks: Remarks) -> Compound:
    """The game keeps the file before the last as `level.dat_old`."""
    for path in (world / LEVEL_FILE, world / f"{LEVEL_FILE}_old"):
        with suppress(SceneError):
            return optional(read_nbt(read_bytes(path)), "Data", dict, {})
    if os.path.exists(world / LEVEL_FILE):
        remarks.add(tr("level.dat cannot be read, so the version is that of the newest chunk."))
    return {}


def _player_files(world: Path) -> list[Path]:
    folder = next((world / name for name in _PLAYER_FOLDERS if os.path.isdir(world / name)), None)
    return sorted(folder.glob("*.dat")) if folder else []


def _own_file(world: Path, owner: Any) -> Compound:
    files = _player_files(world)
    if isinstance(owner, Array) and len(owner.data) == 16:
        files = [path for path in files if path.stem == str(uuid.UUID(bytes=bytes(owner.data)))] or files
    with suppress(SceneError, OSError):
        return read_nbt(read_bytes(max(files, key=os.path.getmtime))) if files else {}
    return {}


def _dimension_in(nbt: Compound, key: str) -> str:
    """A number before 1.16."""
    value = nbt.get(key, OVERWORLD)
    return dimension_name(str(int(value) if isinstance(value, int) else value))


def _place_of(player: Compound) -> Place | None:
    pos = numbers(player.get("Pos"), 3)
    if pos is None or not all(abs(part) <= MAX_COORDINATE for part in pos):
        return None
    return Place(_dimension_in(player, "Dimension"), cell_of(*pos))


def _player_keys(player: Compound) -> Entry:
    keys = motion_keys(player, "player", Remarks())
    return {"type": "player", "pos": numbers(player["Pos"], 3)} | {
        key: keys[key] for key in _PLAYER_KEYS if key in keys
    }


def _held_item(player: Compound) -> object:
    stacks = (stack for stack in optional(player, "Inventory", list, []) if isinstance(stack, dict))
    return next((stack.get("id") for stack in stacks if stack.get("Slot") == player.get("SelectedItemSlot", 0)), None)


def _spawn_of(data: Compound) -> Place | None:
    spawn = optional(data, "spawn", dict, {})
    with suppress(SceneError):
        cell = whole_triple(spawn.get("pos", [data.get(f"Spawn{axis}") for axis in "XYZ"]), "spawn")
        return Place(_dimension_in(spawn, "dimension"), cell)
    return None
