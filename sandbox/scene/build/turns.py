"""Mirroring, rotating and moving a build: its cells, its block states and the rows of a scene."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any, Final, NamedTuple

from sandbox.formats.game_data.carried_tags import rehung
from sandbox.formats.game_data.read_entities import numbers
from sandbox.formats.nbt.snbt import to_snbt
from sandbox.formats.nbt.tags import Byte, Compound
from sandbox.formats.schematics import Schematic, Wrapping
from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.geometry import COMPASS, Cell
from sandbox.physics.state.level_parts.block_store import BlockStore
from sandbox.scene.schema.names import Pattern, is_inert, read_pattern
from sandbox.scene.schema.nbt_values import TAGS
from sandbox.scene.schema.values import corners

_SIDES: Final = [side.name for side in COMPASS]
_HANDS: Final = {"left": "right", "right": "left"}


class Turn(NamedTuple):
    """First the mirror, then the rotation about the world's origin, then the shift."""

    quarters: int = 0  # Clockwise, as seen from above.
    mirror: str = ""  # "x" swaps east and west, and "z" north and south.
    shift: Cell = (0, 0, 0)

    @property
    def only_moves(self) -> bool:
        return not (self.quarters % 4 or self.mirror)

    def putting(self, low: Cell, high: Cell, corner: Cell) -> "Turn":
        """Shifted so that the lowest corner of that box ends up in a given cell."""
        x, y, z = self._replace(shift=(0, 0, 0)).box(low, high)[0]
        return self._replace(shift=(corner[0] - x, corner[1] - y, corner[2] - z))

    def vector(self, vector: Sequence[float]) -> list[Any]:
        """It subtracts from 0, since a plain minus would turn 0.0 into −0.0."""
        x, y, z = vector
        x, z = 0 - x if self.mirror == "x" else x, 0 - z if self.mirror == "z" else z
        for _ in range(self.quarters % 4):
            x, z = 0 - z, x
        return [x, y, z]

    def point(self, point: Sequence[float]) -> list[Any]:
        return [part + shift if shift else part for part, shift in zip(self.vector(point), self.shift, strict=True)]

    def cell(self, cell: Sequence[int]) -> Cell:
        x, y, z = self.point([cell[0] + 0.5, cell[1], cell[2] + 0.5])
        return int(x // 1), int(y), int(z // 1)

    def box(self, low: Cell, high: Cell) -> tuple[Cell, Cell]:
        return corners(self.cell(low), self.cell(high))

    def undone(self) -> "Turn":
        back = Turn(self.quarters if self.mirror else -self.quarters, self.mirror)
        x, y, z = back.vector(self.shift)
        return back._replace(shift=(-x, -y, -z))

    def yaw(self, degrees: float) -> float:
        mirrored = {"x": 0 - degrees, "z": 180 - degrees}.get(self.mirror, degrees)
        return 180 - (180 - mirrored - 90 * self.quarters) % 360

    def word(self, word: str) -> str:
        """A side or a hand. Any other word stays."""
        if word not in _SIDES:
            return _HANDS.get(word, word) if self.mirror else word
        index = _SIDES.index(word)
        is_flipped = self.mirror == "zx"[index % 2]
        return _SIDES[(index + 2 * is_flipped + self.quarters) % 4]

    def state(self, state: BlockState) -> BlockState:
        return _turned_state(self._replace(shift=(0, 0, 0)), state)

    def store(self, blocks: BlockStore) -> BlockStore:
        turned = BlockStore()
        for cell, state in blocks.blocks():
            turned.put(self.cell(cell), self.state(state))
        return turned

    def row(self, row: dict[str, Any]) -> dict[str, Any]:
        """An entry of `blocks`, `moving_blocks`, `pending_ticks`, `entities` or `actions`."""
        is_point = "id" in row or row.get("do") == "explode"
        place = self.point if is_point else lambda cell: list(self.cell(cell))
        turned = row | {key: place(row[key]) for key in ("pos", "from", "to") if key in row}
        if isinstance(row.get("when"), dict) and "block" in row["when"]:
            turned["when"] = self._awaited(row["when"])
        if self.only_moves:
            return turned
        turned |= {
            key: self.vector(row[key]) for key in ("vel", "server_vel", "power") if isinstance(row.get(key), list)
        }
        if "stuck_multiplier" in row:
            turned["stuck_multiplier"] = list(map(abs, self.vector(row["stuck_multiplier"])))
        if "push" in row:
            turned["push"] = self.vector([row["push"][0], 0, row["push"][1]])[::2]
        if "yaw" in row or {"type", "pos"} <= row.keys():
            turned["yaw"] = self.yaw(row.get("yaw", 0))
        if "facing" in row or str(row.get("type")).endswith("item_frame"):
            turned["facing"] = self.word(row.get("facing", "south").lower())
        if "nbt" in row and str(row.get("type")).endswith(("painting", "item_frame")):
            turned["nbt"] = to_snbt(self._hanging(TAGS.read(row["nbt"], ()), row["type"].endswith("painting")))
        if self.mirror and "keys" in row:
            turned["keys"] = [self.word(key) for key in row["keys"]]
        for key in ("state", "block") if is_point else ("state",):
            if key in row:
                turned[key] = self.state(read_pattern(row[key], (), is_inert(row)).state).short
        return turned

    def _awaited(self, when: dict[str, Any]) -> dict[str, Any]:
        """A `when` about a block. Its state stays a pattern, which names only some properties."""
        turned = when | {"block": list(self.cell(when["block"]))}
        if "state" in when and not self.only_moves:
            pattern = read_pattern(when["state"], ())
            state = self.state(pattern.state)
            named = {key: state.properties[key] for key in map(self.word, pattern.properties)}
            turned["state"] = str(Pattern(state, named)).removeprefix("minecraft:")
        return turned

    def _hanging(self, nbt: Compound, is_painting: bool) -> Compound:
        """Its `Pos` and its cell turn together, about the file's own origin. An export shifts both into place."""
        turn, pos = self._replace(shift=(0, 0, 0)), numbers(nbt.get("Pos"), 3)

        def anchor(cell: Sequence[int]) -> Cell:
            cell = list(cell)
            # A painting of even width hangs from the cell on one fixed side of its middle, even in a mirror.
            for axis in (0, 2) if pos and self.mirror else ():
                if pos and abs(offset := pos[axis] - cell[axis] - 0.5) == 0.5:
                    cell[axis] += round(2 * offset)
            return turn.cell(cell)

        turned = nbt | rehung(nbt, anchor) | ({"Pos": turn.vector(pos)} if pos else {})
        for field in ("facing", "Facing") if is_painting else ():  # Quarters from south. It has a capital before 1.19.
            if isinstance(nbt.get(field), int):
                turned[field] = Byte(round(self.yaw(90 * nbt[field]) / 90) % 4)
        return turned

    def schematic(self, schematic: Schematic) -> Schematic:
        """Its regions no longer fit, so an export makes one anew."""
        return replace(
            schematic,
            blocks=self.store(schematic.blocks),
            entries={key: list(map(self.row, rows)) for key, rows in schematic.entries.items()},
            tags={self.cell(cell): tags for cell, tags in schematic.tags.items()},
            wrapping=Wrapping(schematic.wrapping.offset, schematic.wrapping.nbt | {"Regions": {}}),
        )


@cache
def _turned_state(turn: Turn, state: BlockState) -> BlockState:
    turned = state
    for key, value in state.properties.items():
        words = [turn.word(word) for word in value.split("_")]
        # A rail's two ends have only one order: there is `north_east`, and no `east_north`.
        wanted = ["_".join(words), "_".join(reversed(words))]
        if key == "axis" and turn.quarters % 2:
            wanted = [{"x": "z", "z": "x"}.get(value, value)]
        elif key == "rotation" and value.isdecimal():
            wanted = [str(round(turn.yaw(int(value) * 22.5) / 22.5) % 16)]
        key = turn.word(key)
        allowed = [name for name in wanted if name in state.type.properties.get(key, ())]
        turned = turned.with_value(key, allowed[0]) if allowed else turned
    return turned
