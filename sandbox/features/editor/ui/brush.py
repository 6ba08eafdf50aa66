"""The block that is about to be placed."""

from sandbox.physics.core.block_state import BlockState, block_state
from sandbox.physics.core.block_types import find_block_type
from sandbox.scene.edits.block_edits import with_state
from sandbox.scene.edits.orientation import Placing, oriented, turned
from sandbox.scene.edits.rows import Entry
from sandbox.ui.state.settings import Settings

KEPT_RECENT = 14
_RECENT = "editor.recent_blocks"


class Brush:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.choose(block_state("stone"))

    def choose(self, state: BlockState, keys: Entry | None = None, automatic: bool = True) -> None:
        """`keys` may give it items or an output."""
        self.chosen = state
        self.state = state  # As it was last shown in the view.
        self.automatic = automatic  # Whether it turns to suit the place.
        self._keys = keys or {}

    @property
    def keys(self) -> Entry:
        return with_state(self._keys, self.state)

    @property
    def recent(self) -> list[str]:
        names = self._settings.get(_RECENT, list[str]())
        return [name for name in names if isinstance(name, str) and find_block_type(name)]

    def point_at(self, placing: Placing) -> None:
        if self.automatic:
            self.state = oriented(self.chosen, placing)

    def turn(self, steps: int = 1) -> None:
        self.turn_to(turned(self.state, steps))

    def turn_to(self, state: BlockState) -> None:
        self.state, self.automatic = state, False

    def remember(self) -> None:
        self._settings.set(_RECENT, list(dict.fromkeys([self.chosen.name, *self.recent]))[:KEPT_RECENT])
