"""The scenes that come with the program: `scenes/TOPIC/NAME.toml`, in the order of `scenes/index.toml`."""

import tomllib
from pathlib import Path
from typing import Final, NamedTuple

from sandbox import resources
from sandbox.files.reading import read_text
from sandbox.scene.syntax.parsing import parse_scene
from sandbox.text import pick

DEFAULT_SCENE: Final = "pearl-corrector"
INDEX_NAME: Final = "index.toml"


class Topic(NamedTuple):
    folder: str
    titles: dict[str, str]  # By language.
    scenes: dict[str, Path]  # By name, in order.

    @property
    def title(self) -> str:
        return pick(self.titles)


def scene_files() -> dict[str, Path]:
    """As `bundled_scenes`, but not in the index's order, which is slow to read."""
    return {path.stem: path for path in sorted(resources.SCENES.glob("*/*.toml"))}


def topics() -> list[Topic]:
    """Folders and scenes that the index does not list come last."""
    index = resources.SCENES / INDEX_NAME
    listed = {row["folder"]: row for row in tomllib.loads(read_text(index)).get("topic", [])} if index.is_file() else {}
    found: dict[str, dict[str, Path]] = {folder: {} for folder in listed}
    for name, path in scene_files().items():
        found.setdefault(path.parent.name, {})[name] = path
    result = []
    for folder, scenes in found.items():
        row = listed.get(folder, {})
        ordered = {name: scenes[name] for name in row.get("scenes", []) if name in scenes} | scenes
        result.append(Topic(folder, row.get("title", {"en": folder}), ordered))
    return [topic for topic in result if topic.scenes]


def bundled_scenes() -> dict[str, Path]:
    return {name: path for topic in topics() for name, path in topic.scenes.items()}


def is_bundled(path: Path) -> bool:
    return path.resolve().is_relative_to(resources.SCENES)


def title_of(path: Path) -> str:
    """Without building the scene."""
    return pick(parse_scene(read_text(path), str(path)).get("title", ""))
