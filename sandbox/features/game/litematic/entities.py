"""Entities for a `.litematic`: what was carried, with the scene's edits."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sandbox.features.game.litematic.region_layout import Part, Regions
from sandbox.features.game.litematic.spelling import Spelling
from sandbox.formats.game_data.carried_tags import TILE_FIELDS, rehung, with_edits
from sandbox.formats.game_data.read_entities import entity_keys, entity_type_name, numbers, rider_pos
from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.game_data.write_entities import entity_nbt, type_in
from sandbox.formats.nbt.tags import Compound
from sandbox.formats.nbt.typed_values import compounds, optional
from sandbox.physics.core.geometry import Cell, cell_of
from sandbox.scene.edits.entity_edits import starting_entities
from sandbox.scene.model import Scene
from sandbox.scene.schema.entity_keys import ENTITY
from sandbox.scene.schema.nbt_values import TAGS
from sandbox.text import tr


class _Saved(NamedTuple):
    keys: Mapping[str, Any]
    nbt: Compound  # With the `Pos` that it was opened with, if any.
    home: Part | None  # The region from whose corner that `Pos` still leads to the entity.


class Entities:
    def __init__(self, scene: Scene, regions: Regions, spelling: Spelling, remarks: Remarks) -> None:
        self._regions, self._spelling, self._remarks = regions, spelling, remarks
        self._saved: dict[str, _Saved] = {}
        for entry, keys in zip(starting_entities(scene), scene.setup.entities, strict=True):
            nbt = self._tags(keys, TAGS.read(entry["nbt"], ()) if "nbt" in entry else {})
            home = next((part for part in regions.parts if _placed(nbt, part) == list(keys["pos"])), None)
            if keys["type"].name == "player" and not home:
                remarks.add(tr("A schematic holds no players:"), keys["id"])
            else:
                self._saved[keys["id"]] = _Saved(keys, nbt, home)

    def cells(self) -> list[Cell]:
        """Where a region must be for those that are new or moved: Litematica places only the entities inside one."""
        return [cell_of(*keys["pos"]) for keys, _, home in self._saved.values() if not home and not self._rides(keys)]

    def add_to_regions(self) -> None:
        riders: dict[str, list[_Saved]] = {}
        for saved in self._saved.values():
            riders.setdefault(saved.keys["vehicle"] if self._rides(saved.keys) else "", []).append(saved)

        def written(saved: _Saved, part: Part, is_in_place: bool) -> Compound:
            nbt, pos = saved.nbt if is_in_place else self._moved(saved, part), list(saved.keys["pos"])
            passengers = []
            for rider in riders.get(saved.keys["id"], []):
                stays = "Pos" in rider.nbt and rider_pos(rider.nbt, nbt, pos) == list(rider.keys["pos"])
                passengers.append(written(rider, part, is_in_place and stays))
            return nbt | ({"Passengers": passengers} if passengers else {})

        lists: dict[str, list[Compound]] = {}
        for saved in riders.get("", []):
            part = saved.home or self._regions.holding(cell_of(*saved.keys["pos"])) or self._regions.parts[0]
            lists.setdefault(part.name, []).append(written(saved, part, saved.home is not None))
        for part in self._regions.parts:
            if part.name in lists:
                part.nbt["Entities"] = lists[part.name] + compounds(part.nbt, "Entities")

    def _rides(self, keys: Mapping[str, Any]) -> bool:
        return keys.get("vehicle") in self._saved

    def _tags(self, keys: Mapping[str, Any], carried: Compound) -> Compound:
        kind, (version, data_version, is_carried) = keys["type"], self._spelling
        named, after = {"id": type_in(version, kind.name)}, entity_nbt(kind, keys, version, self._remarks, True)
        if "id" not in carried:  # Written by hand, to add to ours.
            return named | carried | after
        name = entity_type_name(optional(carried, "id", str, ""), carried)
        if name != kind.name:
            return named | after
        unedited = {"id": name, "type": name, "pos": keys["pos"]} | entity_keys(name, carried, data_version, Remarks())
        nbt: Compound = with_edits(
            carried, entity_nbt(kind, ENTITY.read(unedited, ()), version, Remarks(), True), after
        )
        if is_carried:
            return nbt
        item = {"Item": optional(nbt, "Item", dict, {}) | after["Item"]} if "Item" in after else {}
        return nbt | named | after | item

    def _moved(self, saved: _Saved, part: Part) -> Compound:
        """A painting or a frame also names the cell that it hangs in."""
        pos, nbt = saved.keys["pos"], dict(saved.nbt)
        stored = [pos[axis] - part.position[axis] for axis in range(3)]
        if any(stored[axis] + part.position[axis] != pos[axis] for axis in range(3)):
            problem = tr("Counting from the corner rounds the last digits of these positions:")
            self._remarks.add(problem, saved.keys["id"])
        old = numbers(nbt.get("Pos"), 3)
        shift = [round(stored[axis] - old[axis]) for axis in range(3)] if old and sum(map(abs, old)) < 1e8 else [0] * 3
        if hung := rehung(nbt, lambda cell: [part + by for part, by in zip(cell, shift, strict=True)]):
            nbt |= hung
        elif saved.keys["type"].name.endswith("item_frame"):
            nbt |= zip(TILE_FIELDS, cell_of(*stored), strict=True)
        return nbt | {"Pos": stored}


def _placed(nbt: Compound, part: Part) -> list[float] | None:
    stored = numbers(nbt.get("Pos"), 3)
    return stored and [stored[axis] + part.position[axis] for axis in range(3)]
