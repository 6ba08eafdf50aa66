"""A chunk's NBT, in each of its layouts. An upgraded world mixes them, so each chunk's own version decides."""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from sandbox.files.errors import SceneError
from sandbox.formats.game_data.block_spellings import FLATTENING, state_from_nbt, state_from_number
from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.nbt.tags import Array, Compound
from sandbox.formats.nbt.typed_values import compounds, optional, required, wrong_field
from sandbox.formats.saves.regions import ChunkPos, UnreadableFormat
from sandbox.physics.core.rules import RELEASES
from sandbox.physics.state.level_parts.block_store import SECTION_CELLS
from sandbox.text import tr

StateIds = NDArray[np.uint16]  # Of a section, indexed [y, z, x].

UNNUMBERED_VERSION: Final = RELEASES["1.8.9"]  # It writes no data version.
_PADDED_FROM: Final = 2529  # Indices no longer straddle two longs.
_HALF_RENAMED: Final = range(2834, 2844)  # Snapshots of 1.18, on the way to having no `Level`.
# Before 1.14 the last steps had names of their own, and before 1.13 there is no status.
_FINISHED: Final = ("full", "postprocessed", "fullchunk")
_FEWEST_BITS: Final = 4


class Palettes:
    """Chunks repeat the same few states, so each spelling is looked up once."""

    def __init__(self, remarks: Remarks) -> None:
        self.remarks = remarks
        self._known: dict[object, int] = {}

    def state_id(self, entry: Any, data_version: int) -> int:
        key = (repr(entry), data_version)
        if key not in self._known:
            self._known[key] = state_from_nbt(entry, data_version, self.remarks).id
        return self._known[key]

    def numbered_id(self, number_and_metadata: int) -> int:
        number, metadata = divmod(number_and_metadata, 16)
        if number and number_and_metadata not in self._known:
            self._known[number_and_metadata] = state_from_number(number, metadata, self.remarks).id
        return self._known.get(number_and_metadata, 0)


class Chunk:
    def __init__(self, root: Compound, pos: ChunkPos, palettes: Palettes) -> None:
        self.pos, self._palettes = pos, palettes
        self.data_version: int = int(optional(root, "DataVersion", int, UNNUMBERED_VERSION))
        if self.data_version in _HALF_RENAMED:
            fix = tr("Visit it in 1.18 or later, and save.")
            raise UnreadableFormat(tr("A snapshot of 1.18 saved it in a format that no release has."), fix=fix)
        self._body = body = optional(root, "Level", dict, root)
        if (body.get("xPos", pos[0]), body.get("zPos", pos[1])) != pos:
            raise SceneError(tr("Another chunk is stored in its place."))
        if not any(key in body for key in ("xPos", "sections", "Sections")):
            raise wrong_field("sections")
        self.sections = {int(required(one, "Y", int)): one for one in self._listed("sections", "Sections")}

    @property
    def is_finished(self) -> bool:
        """The game saves the chunks round those that a player has seen with only part of their terrain."""
        # Terrain from before 1.18 is whole while the game has yet to add the layers below it.
        upgrading = optional(self._body, "below_zero_retrogen", dict, {}).get("target_status")
        if str(upgrading).removeprefix("minecraft:") in ("heightmaps", "spawn", "full"):
            return True
        if "Status" in self._body:
            return str(self._body["Status"]).removeprefix("minecraft:") in _FINISHED
        return bool(optional(self._body, "TerrainPopulated", int, 1))

    @property
    def is_numbered(self) -> bool:
        return self.data_version < FLATTENING

    def block_entities(self) -> list[Compound]:
        return self._listed("block_entities", "TileEntities")

    def ticks(self) -> list[Compound]:
        return self._listed("block_ticks", "TileTicks", "fluid_ticks", "LiquidTicks")

    def entities(self) -> list[Compound]:
        """From 1.17 they have files of their own, once the chunk has been visited."""
        return self._listed("entities", "Entities")

    def palette(self, y: int) -> list[int]:
        """The ids of the states that a section may hold. Reading them is far quicker than reading its blocks."""
        section = self.sections[y]
        if "Blocks" in section:
            return [self._palettes.numbered_id(number) for number in np.unique(_numbers(section)).tolist()]
        holder = optional(section, "block_states", dict, section)
        entries = holder.get("palette", holder.get("Palette", []))
        if not isinstance(entries, list) or (not entries and ("data" in holder or "BlockStates" in holder)):
            raise wrong_field("palette")
        return [self._palettes.state_id(entry, self.data_version) for entry in entries]

    def blocks(self, y: int) -> StateIds | None:
        """None for a section that is all air, is missing or holds only light."""
        if y not in self.sections or not any(palette := self.palette(y)):
            return None
        section = self.sections[y]
        indices: NDArray[Any]
        if "Blocks" in section:
            indices = np.unique(_numbers(section), return_inverse=True)[1]
        elif len(palette) == 1:
            indices = np.zeros(SECTION_CELLS, np.intp)
        else:
            holder = optional(section, "block_states", dict, section)
            packed = required(holder, "BlockStates" if holder is section else "data", Array)
            indices = _unpacked(packed, len(palette), self.data_version >= _PADDED_FROM)
        return np.array(palette, np.uint16)[indices].reshape(16, 16, 16)

    def _listed(self, *keys: str) -> list[Compound]:
        return [entry for key in keys for entry in compounds(self._body, key)]


def _wrong_length() -> SceneError:
    return SceneError(tr("The blocks of a section do not match its palette."))


def _numbers(section: Compound) -> NDArray[np.uint16]:
    """Before 1.13: for each cell, the block's number times 16, plus its metadata."""

    def stored(key: str, length: int) -> NDArray[np.uint16]:
        values = np.frombuffer(required(section, key, Array).data, np.uint8)
        if len(values) != length:
            raise _wrong_length()
        return values.astype(np.uint16)

    def nibbles(key: str) -> NDArray[np.uint16]:
        pairs = stored(key, SECTION_CELLS // 2)
        return np.stack([pairs & 15, pairs >> 4], axis=1).reshape(-1)

    added = nibbles("Add") << 12 if "Add" in section else 0
    return np.asarray(added | stored("Blocks", SECTION_CELLS) << 4 | nibbles("Data"), np.uint16)


def _unpacked(packed: Array, palette_size: int, padded: bool) -> NDArray[np.intp]:
    """Low bits first. Some files use more bits than their palette needs, which their length shows."""

    def longs_for(bits: int) -> int:
        return -(-SECTION_CELLS // (64 // bits)) if padded else SECTION_CELLS * bits // 64

    widths = range(max(_FEWEST_BITS, (palette_size - 1).bit_length()), 17)
    bits = next((width for width in widths if longs_for(width) == len(packed)), None)
    if bits is None or packed.code != "q":
        raise _wrong_length()
    longs = np.frombuffer(packed.data, ">u8").astype("<u8")
    rows = np.unpackbits(longs.view(np.uint8), bitorder="little").reshape(-1, 64)
    used = rows[:, : 64 // bits * bits] if padded else rows
    indices: NDArray[np.intp] = used.reshape(-1, bits)[:SECTION_CELLS] @ (1 << np.arange(bits))
    if indices.max() >= palette_size:
        raise _wrong_length()
    return indices
