"""A scene's entities in the game: how each is summoned, and how later commands find it."""

from collections.abc import Mapping
from typing import Any

from sandbox.features.game.datapack.dimension_commands import run_in
from sandbox.features.game.mob_ai import STILL, mobs_with_ai, roaming_mobs
from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.game_data.versions import since
from sandbox.formats.game_data.write_entities import (
    attributes_nbt,
    can_be_summoned,
    changed_nbt,
    coordinates,
    entity_nbt,
    summon_text,
)
from sandbox.formats.nbt.snbt import plain_decimal, to_snbt
from sandbox.scene.model import Scene
from sandbox.text import tr

TAG = "sandbox"
ALL = f"@e[tag={TAG}]"
RUNNER_TAG = "sandbox.runner"


class Cast:
    """The person who runs the pack stands in for the scene's first player."""

    def __init__(self, scene: Scene, remarks: Remarks) -> None:
        self.scene, self.remarks = scene, remarks
        self.runner = next((name for name, kind in scene.kinds.items() if kind.family == "player"), None)
        summoned = (name for name, kind in scene.kinds.items() if can_be_summoned(kind))
        self.tags = {name: f"{TAG}.{number}" for number, name in enumerate(summoned, 1)}
        self._with_ai, self._roaming = set(mobs_with_ai(scene)), dict.fromkeys(roaming_mobs(scene))
        for name in self._roaming:
            remarks.add(tr("In the game these mobs move by themselves, so they are not compared:"), name)

    def simulated_ids(self) -> list[str]:
        return [name for name in self.tags if self.scene.kinds[name].family != "inert" and name not in self._roaming]

    def selector(self, entity_id: str) -> str | None:
        if entity_id == self.runner:
            return f"@a[tag={RUNNER_TAG},limit=1]"
        return f"@e[tag={self.tags[entity_id]},limit=1]" if entity_id in self.tags else None

    def opening_commands(self) -> list[str]:
        entities = self.scene.setup.entities
        summons = [command for entity in entities for command in self.summon(entity["id"], entity)]
        return summons + [command for entity in entities for command in self.links(entity["id"], entity)]

    def summon(self, entity_id: str, keys: Mapping[str, Any]) -> list[str]:
        return run_in(keys.get("dimension", self.scene.dimension), self._summon(entity_id, keys))

    def _summon(self, entity_id: str, keys: Mapping[str, Any]) -> list[str]:
        kind = self.scene.kinds[entity_id]
        if entity_id == self.runner:
            self.remarks.add(tr("You are put in this player's place, and are not logged:"), entity_id)
            return self._teleport(keys)
        if entity_id not in self.tags:
            self.remarks.add(tr("The game cannot summon these, so they are left out:"), kind.name)
            return []
        nbt = entity_nbt(kind, keys, self.scene.version, self.remarks) | {"Tags": [TAG, self.tags[entity_id]]}
        if entity_id in self._with_ai:
            nbt |= attributes_nbt({**keys, **STILL}, self.scene.version)
        return [summon_text(kind, keys["pos"], nbt, self.scene.version)]

    def change(self, entity_id: str, keys: Mapping[str, Any]) -> list[str]:
        dimension = keys.get("dimension", self.scene.dimension)
        if entity_id == self.runner and "pos" in keys:
            return run_in(dimension, self._teleport(keys))
        if entity_id not in self.tags:
            self.remarks.add(tr("No command can play these actions, so they are left out:"), "set")
            return []
        nbt = changed_nbt(self.scene.kinds[entity_id], keys, self.scene.version, self.remarks)
        nbt |= {"Pos": [float(part) for part in keys["pos"]]} if "pos" in keys else {}
        moved = (
            [f"tp {self.selector(entity_id)} {coordinates(keys['pos'])}"] if {"pos", "dimension"} <= keys.keys() else []
        )
        merged = f"data merge entity {self.selector(entity_id)} {to_snbt(nbt)}"
        return [*run_in(dimension, moved), merged, *self.links(entity_id, keys)]

    def links(self, entity_id: str, keys: Mapping[str, Any]) -> list[str]:
        """For the keys that name another entity."""
        commands = []
        for key, release, template in (
            ("owner", "1.16", "data modify entity {} Owner set from entity {} UUID"),
            ("vehicle", "1.19.4", "ride {} mount {}"),
        ):
            if keys.get(key):
                own, other = self.selector(entity_id), self.selector(keys[key])
                if own and other and since(self.scene.version, release):
                    commands.append(template.format(own, other))
                else:
                    self.remarks.add(tr("No command can set these:"), key)
        return commands

    def _teleport(self, keys: Mapping[str, Any]) -> list[str]:
        angles = " ".join(plain_decimal(keys.get(key, 0.0)) for key in ("yaw", "pitch"))
        return [f"tp @a[tag={RUNNER_TAG},limit=1] {coordinates(keys['pos'])} {angles}"]
