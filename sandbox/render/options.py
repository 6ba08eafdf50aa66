"""How to draw a view."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from sandbox.analysis.marks import Color
from sandbox.analysis.world_view import EntityView
from sandbox.formats.game_data.sign_text import Signs
from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.geometry import Box, Cell
from sandbox.render.models.looks import OWN_LOOK, Look


class Cutaway(NamedTuple):
    """Hides every layer of cells beyond `layer` on an axis: those above it, or with `sign` −1 those below."""

    axis: int
    layer: int
    sign: int = 1

    def hides(self, cell: Cell) -> bool:
        return (cell[self.axis] - self.layer) * self.sign > 0

    def hides_box(self, box: Box) -> bool:
        """Only if all of it is beyond. What stands on the last layer stays."""
        return box[self.axis] > self.layer + 1.5 if self.sign > 0 else box[self.axis + 3] < self.layer - 0.5


class Ghost(NamedTuple):
    """A translucent copy of an entity: at another time, or in another run."""

    entity: EntityView
    opacity: float = 0.35
    color: Color | None = None  # Tints the figure and colours its box.


@dataclass(frozen=True)
class DrawOptions:
    look: Look = OWN_LOOK
    signs: Signs = field(default_factory=dict, hash=False)
    selected_entity: str | None = None
    selected_cell: Cell | None = None
    hovered_cell: Cell | None = None  # A sign, whose text then gets a label.
    cutaway: Cutaway | None = None
    fade_occluders: bool = True  # The blocks that hide the selected entity.
    uncover_selected_cell: bool = False  # Fade those that hide the selected block too.
    transparent: bool = False  # No sky and no grid.
    grid: bool = True
    figures: bool = True
    boxes: bool = True
    ghosts: tuple[Ghost, ...] = ()
    ghost_blocks: tuple[tuple[Cell, BlockState], ...] = ()  # Translucent, such as one that is about to be placed.
    # "fast" is for while things move. Only a software renderer heeds it: edges are not smoothed, and a large
    # build is sketched in plain boxes.
    antialiasing: Literal["fast", "best"] = "best"
    scale: float = 1.0  # Pixels to a point: widens lines and spacing on dense screens and in large pictures.

    def shows(self, cell: Cell) -> bool:
        return not (self.cutaway and self.cutaway.hides(cell))
