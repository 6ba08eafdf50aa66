"""From a path, a bundled name or a dict to a scene."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Final

from sandbox.files.errors import SceneError, did_you_mean
from sandbox.files.reading import decode, read_bytes
from sandbox.formats.saves.folders import LEVEL_FILE, dimension_name, find_dimension, world_folder
from sandbox.formats.schematics import SUFFIXES, UNREAD, refuse_unread_format
from sandbox.scene.build.built import Built
from sandbox.scene.build.includes import Included, read_included
from sandbox.scene.bundled import scene_files
from sandbox.scene.model import Scene
from sandbox.scene.schema.build_keys import INCLUDE
from sandbox.scene.schema.names import read_version
from sandbox.scene.syntax.parsing import parse_scene, plain_copy
from sandbox.scene.syntax.places import naming_file
from sandbox.text import tr

SCENE_SUFFIXES: Final = (".toml", ".json")
_KNOCKBACK_JOBS: Final = {".yml": "show", ".yaml": "show", ".csv": "fit", ".tsv": "fit"}
FOREIGN_SUFFIXES: Final = (*UNREAD, *_KNOCKBACK_JOBS)  # Never read as a scene.
_WORLDS_WITHIN: Final = (f"*/{LEVEL_FILE}", f"saves/*/{LEVEL_FILE}")
_WORLDS_NAMED: Final = 5
Source = str | os.PathLike[str] | Mapping[str, Any]


def load(
    source: Source,
    *,
    game_version: str | None = None,
    origin: Sequence[int] | None = None,
    crop: Sequence[Sequence[int]] | None = None,
    dimension: str | None = None,
) -> Scene:
    """Load a scene file, a schematic, a world's folder, a bundled scene or a dict. Raises `SceneError` if it is bad.

    `crop` is a pair of opposite corners. A schematic is placed in `dimension`, and a world is read from it.
    A scene runs the same, but has it as its own: the one that a cell is in unless another is named.
    """
    with naming_file(""):
        override = {} if game_version is None else {"version": read_version(game_version, ())}
    path = None if isinstance(source, Mapping) else find_scene(source)
    if path and os.path.isdir(path):
        return _load_world(path, override, origin, crop, dimension)
    if path:
        refuse_unread_format(path)
    if path and is_schematic(path):
        named = {} if dimension is None else {"dimension": dimension_name(str(dimension))}
        return _load_build(path, _include_entry(path, origin, crop) | named, {"title": path.stem} | named, override)
    if dimension is not None:
        return _seen_from(load(source, game_version=game_version, origin=origin, crop=crop), str(dimension))
    if origin is not None or crop is not None:
        problem = tr(
            "An origin and a crop apply only to a schematic or a world: a scene's coordinates are never shifted."
        )
        raise SceneError(problem, str(path or ""))
    if path and (job := _KNOCKBACK_JOBS.get(path.suffix.lower())):
        fix = tr('If it is for the knockback lab, drop it on the window or use "sandbox knockback {job}".', job=job)
        raise SceneError(tr("This is not a scene."), str(path), fix=fix)
    if path:
        return load_text(_read_scene_text(path), path, override)
    with naming_file(""):
        return Scene(plain_copy(source) | override)


def _seen_from(scene: Scene, dimension: str) -> Scene:
    names = [part.dimension for part in scene.setup.dimensions]
    if dimension_name(dimension) not in names:
        problem = tr('This scene has no dimension "{name}".', name=dimension)
        raise SceneError(problem, str(scene.path or ""), fix=tr("It has: {names}.", names=", ".join(names)))
    return scene.seen_from(dimension_name(dimension))


def load_text(text: str, path: Path | None = None, override: Mapping[str, Any] | None = None) -> Scene:
    """Load TOML or JSON as if it were the file at `path`."""
    file = str(path or "")
    data = parse_scene(text, file)
    with naming_file(file, text):
        scene = Scene({**data, **(override or {})}, path)
    scene.source_text = text
    return scene


def find_scene(source: str | os.PathLike[str]) -> Path:
    """A file wins over a bundled scene of the same name."""
    if not isinstance(source, str | os.PathLike):
        raise SceneError(tr("A scene is a path, the name of a bundled scene or a dict."))
    name = os.fspath(source)
    path = Path(os.path.expanduser(name))
    if world := world_folder(path):
        return Path(os.path.abspath(world))
    if os.path.exists(path) and not os.path.isdir(path):
        return path
    bundled = scene_files()
    if name.lower() in bundled:
        return bundled[name.lower()]
    if os.path.isdir(path):
        inner = sorted(level.parent for pattern in _WORLDS_WITHIN for level in path.glob(pattern))[:_WORLDS_NAMED]
        fix = tr("Name one of the worlds in it: {worlds}", worlds=", ".join(map(str, inner)))
        raise SceneError(tr("This is a folder."), name, fix=fix if inner else tr("Name a scene or a schematic in it."))
    neighbours = os.listdir(path.parent) if os.path.isdir(path.parent) and os.access(path.parent, os.R_OK) else []
    scenes = [each for each in neighbours if Path(each).suffix.lower() in SCENE_SUFFIXES or is_schematic(Path(each))]
    with_suffix = sorted(each for each in scenes if Path(each).stem == path.name)  # Windows hides suffixes.
    fix = did_you_mean(with_suffix[0] if with_suffix else path.name, [*bundled, *scenes])
    fix = fix or tr('"sandbox scenes" lists the bundled scenes.')
    raise SceneError(tr("There is no such file or bundled scene."), name, fix=fix)


def is_build(path: Path) -> bool:
    """Whether a scene's path is that of a schematic or a world, which we read and never write."""
    return is_schematic(path) or os.path.isdir(path)


def is_schematic(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def _read_scene_text(path: Path) -> str:
    raw = read_bytes(path)
    try:
        return decode(raw, str(path)).text
    except SceneError:
        if path.suffix.lower() in SCENE_SUFFIXES:
            raise
    fix = tr("The name of a schematic must end in one of: {suffixes}.", suffixes=", ".join(SUFFIXES))
    raise SceneError(tr("This is not a scene in TOML or JSON."), str(path), fix=fix)


def _include_entry(path: Path, origin: Sequence[int] | None, crop: Sequence[Sequence[int]] | None) -> dict[str, Any]:
    entry: dict[str, Any] = {"file": path.name}
    if origin is not None:
        entry["origin"] = plain_copy(origin)
    if crop is not None:
        entry["crop"] = dict(zip(("from", "to"), plain_copy(crop), strict=False))
    return entry


def _load_world(
    path: Path,
    override: dict[str, str],
    origin: Sequence[int] | None,
    crop: Sequence[Sequence[int]] | None,
    dimension: str | None,
) -> Scene:
    from sandbox.formats.saves.level_dat import read_level
    from sandbox.formats.saves.overview import advice_on_a_box

    if origin is not None:
        raise SceneError(tr("A world keeps its own coordinates."), str(path), fix=tr("Leave out the origin."))
    name, _ = find_dimension(path, None if dimension is None else str(dimension))
    if crop is None:
        raise SceneError(tr("A world is too large to open whole."), str(path), fix=advice_on_a_box(path, dimension))
    entry = _include_entry(path, None, crop) | {"dimension": name}
    return _load_build(path, entry, {"title": read_level(path).name, "dimension": name}, override)


def _load_build(path: Path, entry: dict[str, Any], keys: dict[str, Any], override: dict[str, str]) -> Scene:
    with naming_file(str(path)):
        include = INCLUDE.read(entry, ())
        schematic = read_included(include, path.parent, ())
        included = Included()
        included.add(schematic, path, (), include.get("dimension"))
        version = {"version": schematic.version} if schematic.version else {}
        data = {"format": 1} | keys | version | override | {"include": [entry]}
        return Scene(data, path, Built([include], included, {}))
