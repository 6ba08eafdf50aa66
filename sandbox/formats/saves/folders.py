"""Which folders of a save hold which dimension, in vanilla's layouts and Paper's."""

import os
from pathlib import Path
from typing import Final

from sandbox.files.errors import SceneError
from sandbox.physics.core.dimensions import OVERWORLD
from sandbox.physics.core.geometry import Cell
from sandbox.text import tr

LEVEL_FILE: Final = "level.dat"
# Before 26.1: the subfolder, and the ending that Paper adds to the name of a world of its own for it.
_OLD_PLACES: Final = {OVERWORLD: ("", ""), "the_nether": ("DIM-1", "_nether"), "the_end": ("DIM1", "_the_end")}
_SHORT_NAMES: Final = {"nether": "the_nether", "end": "the_end", "-1": "the_nether", "0": OVERWORLD, "1": "the_end"}
_MOST_WATCHED_REGIONS: Final = 256


def world_folder(path: Path) -> Path | None:
    """The save that a path names, by its folder, its `level.dat`, its `region` or a file in that. Or None."""
    if path.suffix.lower() == ".mca" and os.path.isfile(path):
        path = Path(os.path.abspath(path)).parent
        return world_folder(path) if path.name == "region" else None
    if path.name == "region" and any(path.glob("*.mca")):
        return path.parent
    if path.name.lower() == LEVEL_FILE and os.path.isfile(path):
        return path.parent
    is_world = os.path.isdir(path) and (os.path.isfile(path / LEVEL_FILE) or dimension_folders(path))
    return path if is_world else None


def dimension_name(spelled: str) -> str:
    name = spelled.strip().lower().removeprefix("minecraft:")
    return _SHORT_NAMES.get(name, name)


def dimension_folders(world: Path) -> dict[str, Path]:
    """By dimension, the folder that holds its `region`. Of two layouts in one save, the newer counts."""
    world = Path(os.path.abspath(world))
    if (own := _own_dimension(world)) and os.path.isdir(world / "region"):
        return {own: world}
    found: dict[str, Path] = {}
    for name, (inner, ending) in _OLD_PLACES.items():
        places = [world / "dimensions/minecraft" / name, world.parent / f"{world.name}{ending}" / inner, world / inner]
        if folder := next((place for place in places if os.path.isdir(place / "region")), None):
            found[name] = folder
    for pattern in ("*/*/region", "*/*/*/region"):
        for region in sorted((world / "dimensions").glob(pattern)):
            namespace, *parts = region.parent.relative_to(world / "dimensions").parts
            found.setdefault(f"{namespace}:{'/'.join(parts)}".removeprefix("minecraft:"), region.parent)
    return found


def _own_dimension(folder: Path) -> str | None:
    """That of a folder from inside a save, such as `DIM-1`."""
    if os.path.isfile(folder / LEVEL_FILE):
        return None
    if folder.parent.parent.name == "dimensions":
        return dimension_name(f"{folder.parent.name}:{folder.name}")
    return next((name for name, (inner, _) in _OLD_PLACES.items() if inner == folder.name), None)


def find_dimension(world: Path, dimension: str | None) -> tuple[str, Path]:
    """With none named: the Overworld, or the only one that the folder has, as Paper's `world_nether`."""
    folders = dimension_folders(world)
    if not folders:
        if os.path.isdir(world / "db"):
            raise SceneError(tr("This world is from Bedrock Edition. Only Java Edition is simulated."), str(world))
        fix = tr("Play it once in Java Edition and save, or copy its whole folder.")
        raise SceneError(tr("This world has no folder of regions."), str(world), fix=fix)
    name = next(iter(folders)) if dimension is None else dimension_name(dimension)
    if name not in folders:
        fix = tr("It has: {names}.", names=", ".join(folders))
        raise SceneError(tr('This world has no dimension "{name}".', name=name), str(world), fix=fix)
    if next((folders[name] / "region").glob("r.*linear"), None):
        fix = tr("Convert them to .mca files with the server's own tool.")
        raise SceneError(tr("This server saves its regions in the Linear format."), str(world), fix=fix)
    return name, folders[name]


def region_path(folder: Path, x: int, z: int) -> Path:
    return folder / f"r.{x}.{z}.mca"


def files_of_box(world: Path, dimension: str | None, low: Cell, high: Cell) -> list[Path]:
    """The files that change when the game saves that box. Some may not exist yet."""
    folders = dimension_folders(world)
    folder = folders.get(dimension_name(dimension)) if dimension else next(iter(folders.values()), None)
    xs, zs = (range(low[axis] >> 9, (high[axis] >> 9) + 1) for axis in (0, 2))
    if folder is None or len(xs) * len(zs) > _MOST_WATCHED_REGIONS:
        return [world / LEVEL_FILE]
    regions = [region_path(folder / kind, x, z) for kind in ("region", "entities") for x in xs for z in zs]
    return [world / LEVEL_FILE, *regions]
