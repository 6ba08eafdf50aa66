"""Writing into `blocks` so that it stays as short as a person would keep it."""

from typing import Final, NamedTuple

from sandbox.physics.core.block_state import AIR, BlockState
from sandbox.physics.state.setup import DETAILS
from sandbox.scene.edits.cell_box import Region
from sandbox.scene.edits.reuse import Reused
from sandbox.scene.edits.rows import Data, Entry, with_rows, without_keys
from sandbox.scene.model import Scene
from sandbox.scene.schema.names import is_inert, read_pattern

# Adding to the list is quick, but any other change lays all of it out again.
_LONGEST_LIST_TO_JOIN: Final = 2000
_LARGEST_COMPARED: Final = 4096
_NOWHERE: Final = Region((2**40,) * 3, (2**40,) * 3)  # Where the rows of other dimensions are, so that none is met.


def state_of(entry: Entry) -> BlockState:
    return read_pattern(entry["state"], (), is_inert(entry)).state


def placed(region: Region, entry: Entry) -> Entry:
    return region.keys | without_keys(entry, "pos", "from", "to")


def _holds_more(entry: Entry) -> bool:
    return any(map(entry.get, ("items", "nbt", *DETAILS)))


class _Row(NamedTuple):
    region: Region
    entry: Entry


_ROWS: Final = Reused(lambda entry: _Row(Region.of(entry), entry))


class BlockList:
    """Write any number of regions, then take `data`."""

    def __init__(self, scene: Scene) -> None:
        self._data = scene.data
        self._included = scene.built.included_layout
        self._rows = [
            row if "dimension" not in row.entry or scene.holds(row.entry) else _Row(_NOWHERE, row.entry)
            for row in _ROWS.of_each(scene.data.get("blocks", []))
        ]
        self._holds = scene.holds

    @property
    def data(self) -> Data:
        return with_rows(self._data, "blocks", [row.entry for row in self._rows])

    def write(self, region: Region, keys: Entry) -> None:
        """`keys` are those of an entry but for its place."""
        row = _Row(region, placed(region, keys))
        met = self._meeting(region)
        # Its old place in the list keeps its comments, and a hopper's turn.
        place = met[-1] if met and self._rows[met[-1]].region == region else len(self._rows)
        for index in reversed(met):
            pieces = self._rows[index].region.without(region)
            if len(pieces) <= 1:
                self._rows[index : index + 1] = [_Row(part, placed(part, self._rows[index].entry)) for part in pieces]
                place -= not pieces and index < place
        if not self._already_there(row, place):
            self._rows.insert(place, row)
            if place == len(self._rows) - 1:
                self._join_last()
        self._drop_idle_air(region)
        self._forget_what_was_pending(region, state_of(keys))

    def append(self, entries: list[Entry]) -> None:
        """For entries in a region that has just been cleared."""
        self._rows += [_Row(Region.of(entry), entry) for entry in entries]

    def _meeting(self, region: Region) -> list[int]:
        west, east = region.low[0], region.high[0]  # They rule out most rows without a call.
        return [
            index
            for index, (other, _) in enumerate(self._rows)
            if other[0][0] <= east and other[1][0] >= west and other.meets(region)
        ]

    def _already_there(self, row: _Row, place: int) -> bool:
        """Whether the schematics and the rows before `place` leave just that in its region."""
        state = state_of(row.entry)
        if _holds_more(row.entry):
            return False
        for other in [self._rows[index] for index in reversed(self._meeting(row.region)) if index < place]:
            if state_of(other.entry) is not state or _holds_more(other.entry):
                return False
            if other.region.covers(row.region):
                return True
        return self._is_included(row.region, state)

    def _is_included(self, region: Region, state: BlockState) -> bool:
        included = self._included
        if not included.store.sections_in(*region):
            return state is AIR
        return region.volume <= _LARGEST_COMPARED and all(
            included.store.at(cell) is state
            and not any(
                cell in held for held in (included.containers, included.details, included.moving, included.tags)
            )
            for cell in region.cells()
        )

    def _join_last(self) -> None:
        while 2 <= len(self._rows) <= _LONGEST_LIST_TO_JOIN:
            earlier, last = self._rows[-2:]
            whole, state = earlier.region.joined(last.region), state_of(last.entry)
            plain = not (state.properties or state.type.block_entity or state.type.inert)
            fits = whole.volume == earlier.region.volume + last.region.volume and not earlier.region.meets(last.region)
            if not (plain and fits and state is state_of(earlier.entry)):
                return
            self._rows[-2:] = [_Row(whole, placed(whole, earlier.entry))]

    def _drop_idle_air(self, region: Region) -> None:
        for index in reversed(self._meeting(region)):
            if state_of(self._rows[index].entry) is AIR and self._already_there(self._rows[index], index):
                del self._rows[index]

    def _forget_what_was_pending(self, region: Region, state: BlockState) -> None:
        """A scheduled tick outlives a change of properties."""

        def is_there(row: Entry) -> bool:
            return self._holds(row) and region.holds(row["pos"])

        moving = [row for row in self._data.get("moving_blocks", []) if not is_there(row)]
        ticks = [
            row
            for row in self._data.get("pending_ticks", [])
            if not is_there(row) or row["block"].removeprefix("minecraft:") == state.name
        ]
        self._data = with_rows(with_rows(self._data, "moving_blocks", moving), "pending_ticks", ticks)
