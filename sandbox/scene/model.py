"""A scene that has been checked and is ready to run."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from sandbox.files.limits import MAX_ENTITIES, MAX_TICKS
from sandbox.formats.game_data.versions import DEFAULT_VERSION
from sandbox.formats.schematics import Wrapping
from sandbox.physics.core.dimensions import OVERWORLD
from sandbox.scene.build.built import Built, build_blocks
from sandbox.scene.build.dimension_rows import dimension_of, named_dimensions, placed_in, with_home
from sandbox.scene.build.includes import dimension_of_worlds, repointed
from sandbox.scene.build.roster import PlacedEntity, leading_entity, make_roster, require_defined, too_many_entities
from sandbox.scene.build.setups import height_warnings, make_setup
from sandbox.scene.build.unsimulated import Remark, scene_warnings
from sandbox.scene.schema.expectations import EntityExpectation, Expectation
from sandbox.scene.schema.extensions import EXTENSIONS
from sandbox.scene.schema.keys import FORMAT_NUMBER, SCENE
from sandbox.scene.schema.lessons.step_names import unknown_step_names
from sandbox.scene.schema.names import is_made_by_a_run, read_version
from sandbox.scene.schema.values import read_table
from sandbox.scene.schema.waits import require_known
from sandbox.scene.syntax.places import naming_file
from sandbox.text import pick, tr

TICKS_AFTER_LAST_ACTION = 100
TICKS_TO_WAIT = 300


class Scene:
    """Never changed. To edit, build new data, which may share the parts that stay, and call `with_data`."""

    def __init__(self, data: dict[str, Any], path: Path | None = None, reuse: Built | None = None) -> None:
        parsed = _read_keys(data)
        if any("tick" not in row for row in data.get("actions", ())):  # One that waits does so from the start.
            data = data | {"actions": [{"tick": 0} | row if "tick" not in row else row for row in data["actions"]]}
        self.data = data
        self.path = path
        self.source_text = ""  # Of the file, if the scene comes straight from one.
        self.version: str = parsed.get("version", DEFAULT_VERSION)
        self.tolerance: float = parsed.get("tolerance", 0.0)
        self.expect_all_blocks: bool = parsed.get("expect_all_blocks", False)
        self.expectations: tuple[Expectation, ...] = tuple(parsed.get("expect", ()))
        self.camera: dict[str, Any] = parsed.get("camera", {})
        self.extras: dict[str, Any] = {key: parsed[key] for key in EXTENSIONS if key in parsed}
        self.stops: list[Any] = parsed.get("stops", [])
        if "dimension" not in parsed and (implied := dimension_of_worlds(parsed.get("include", []), self.folder)):
            data, parsed = data | {"dimension": implied}, parsed | {"dimension": implied}
        self.dimension: str = parsed.get("dimension", OVERWORLD)  # Of the rows that name none.
        named = named_dimensions(data, reuse.unnamed_blocks(parsed.get("blocks", [])) if reuse else 0)
        self.built = build_blocks(parsed, named, self.folder, reuse)
        self.carried: list[Wrapping] = [*parsed.get("carried", ()), *self.built.included.wrappings]

        entities: list[PlacedEntity] = self.built.included.entities.copy()
        entities += [(entity, ("entities", index)) for index, entity in enumerate(parsed.get("entities", ()))]
        self.setup = make_setup(data, parsed, self.version, self.built, entities, bounded=bool(named))
        self.kinds = make_roster(entities, self.setup.actions, self.version)  # By id, with those made later.
        self.ticks: int = parsed["ticks"] if "ticks" in parsed else self._default_ticks()
        self._check_references()

    @property
    def title(self) -> str:
        """In the current language."""
        return pick(self.data.get("title", ""))

    @property
    def about(self) -> str:
        return pick(self.data.get("about", ""))

    @property
    def folder(self) -> Path:
        """Where the paths in the scene start from."""
        return self.path.parent if self.path else Path()

    @property
    def warnings(self) -> list[str]:
        """What an import changed, and what will not be simulated."""
        remarks = [tr(text, **values) for text, values in self._warnings]
        remarks += height_warnings(self.setup, self.built.layouts)
        return [*self.built.included.warnings, *remarks, *unknown_step_names(self.stops)]

    @cached_property
    def _warnings(self) -> list[Remark]:
        states = {state: None for layout in self.built.layouts.values() for state in layout.first_uses}
        return list(scene_warnings(self.setup, states, self.kinds))

    def with_data(self, data: dict[str, Any]) -> "Scene":
        """Includes that stay the same are not read again, nor are blocks that have only been added to."""
        with naming_file(str(self.path or "")):
            return Scene(data, self.path, self.built)

    def holds(self, row: Mapping[str, Any]) -> bool:
        """Whether a row of its data is in its own dimension."""
        return dimension_of(row, self.dimension) == self.dimension

    def seen_from(self, dimension: str) -> "Scene":
        """The same run, with that as its own dimension. Edits reach only a scene's own."""
        return self if dimension == self.dimension else self.with_data(with_home(self.data, self.dimension, dimension))

    def written_as_this(self, data: dict[str, Any]) -> dict[str, Any]:
        """Undoes `seen_from` on edited data."""
        written = with_home(data, dimension_of(data, OVERWORLD), self.dimension)
        return written if "dimension" in self.data else placed_in(written, self.dimension, OVERWORLD)

    def with_version(self, version: str) -> "Scene":
        with naming_file(""):
            release = read_version(version)
        return self.with_data(self.data | {"version": release})

    def moved_to(self, path: Path) -> "Scene":
        """The same scene as a file at `path` would have it, with its includes pointing at the same files."""
        moved = object.__new__(Scene)
        vars(moved).update(vars(self))
        moved.path = path
        if self.data.get("include"):
            entries = [repointed(entry, self.folder, path.parent) for entry in self.data["include"]]
            moved.data = self.data | {"include": entries}
            read = [old | {"file": new["file"]} for old, new in zip(self.built.include_entries, entries, strict=True)]
            moved.built = self.built._replace(include_entries=read)
        return moved

    def __reduce__(self) -> tuple[Any, ...]:
        """Block states are numbered by each process for itself, so a pickled scene is built again from its data."""
        return Scene, (self.data, self.path)

    def __repr__(self) -> str:
        return f"<Scene {self.title or self.path or ''} ({self.version})>"

    def _default_ticks(self) -> int:
        if self.expectations:
            return max(row.tick for row in self.expectations)
        ends = (tick + keys.get("delay", 0) + TICKS_TO_WAIT * ("when" in keys) for tick, _, keys in self.setup.actions)
        return min(max(ends, default=0) + TICKS_AFTER_LAST_ACTION, MAX_TICKS)

    def _check_references(self) -> None:
        for index, row in enumerate(self.expectations):
            if isinstance(row, EntityExpectation) and not is_made_by_a_run(row.id):
                require_defined(row.id, self.kinds, ("expect", index, "id"))
        waits = {
            "actions": [action.keys.get("when") for action in self.setup.actions],
            "expect": [row.timing.when for row in self.expectations],
            "stops": [stop.when for stop in self.stops],
        }
        for key, index, when in [(name, *row) for name, rows in waits.items() for row in enumerate(rows) if row[1]]:
            if when.id and not is_made_by_a_run(when.id):
                require_defined(when.id, self.kinds, (key, index, "when", "id"))
            own = getattr(self.expectations[index], "id", None) if key == "expect" else None
            require_known(when.about(own or leading_entity(self.setup)), self.kinds, (key, index, "when"))
        if "follow" in self.camera:
            require_defined(self.camera["follow"], self.kinds, ("camera", "follow"))


def _read_keys(data: Any) -> dict[str, Any]:
    # A later format may have keys that would be refused as unknown, which would hide the cause.
    FORMAT_NUMBER.read(read_table(data, ()).get("format", 1), ("format",))
    if isinstance(data.get("entities"), list) and len(data["entities"]) > MAX_ENTITIES:
        raise too_many_entities(("entities",))
    parsed: dict[str, Any] = SCENE.read(data, ())
    return parsed
