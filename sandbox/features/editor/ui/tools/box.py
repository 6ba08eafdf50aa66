"""Selecting a box of cells, to fill, clear, move, turn or copy it."""

from imgui_bundle import imgui

from sandbox.analysis.marks import BoxMark
from sandbox.features.editor.ui.editing import PALETTE, PROPERTIES, Editing
from sandbox.features.editor.ui.tools.base import EditorTool, unfaded
from sandbox.features.editor.ui.tools.block_tool import region_mark, size_label
from sandbox.features.editor.ui.tools.handles import Handles
from sandbox.features.editor.ui.tools.pointing import surface_under
from sandbox.physics.core.block_state import AIR
from sandbox.physics.core.geometry import DIRECTIONS, Cell, Vec3, along, box_centre
from sandbox.scene.build.turns import Turn
from sandbox.scene.edits.boxes import fill_box, move_box, turn_box
from sandbox.scene.edits.cell_box import Region, as_cell
from sandbox.scene.edits.positions import with_component
from sandbox.scene.flattening import state_keys
from sandbox.text import display_name, phrase, tr
from sandbox.ui.viewport.moment import Moment
from sandbox.ui.viewport.pointer import Viewport
from sandbox.ui.widgets import disabled, font, icon, row_label, text, theme, tooltip
from sandbox.ui.widgets.number_fields import cell_field

_NOWHERE: Cell = (0, 0, 0)
_TURNS = (
    (phrase("Rotate left"), "rotate-left", Turn(3)),
    (phrase("Rotate right"), "rotate-right", Turn(1)),
    (phrase("Mirror X"), "left-right", Turn(mirror="x")),
    (phrase("Mirror Z"), "up-down", Turn(mirror="z")),
)


class BoxTool(EditorTool):
    label = phrase("Select a box")
    hint = phrase("Drag from corner to corner. Squares resize it, arrows move it, and with Ctrl they copy.")
    icon = icon("vector-square")
    shortcut = "V"
    panel = PALETTE

    def __init__(self, editing: Editing) -> None:
        super().__init__(editing)
        self.region: Region | None = None
        self.offset = _NOWHERE  # Typed in, or being dragged.
        self.with_entities = True
        self._corner: Cell | None = None
        self._hovered: Cell | None = None
        self._grabbed: Region | None = None
        self._handles = Handles()

    def deactivate(self) -> None:
        self._corner = self._hovered = self._grabbed = None

    def use(self, viewport: Viewport) -> bool:
        if self.region and self._corner is None:
            self._use_handles(viewport, self.region)
        pointing = (viewport.hovered and not imgui.get_io().key_shift and not viewport.dragging) or self._corner
        surface = surface_under(viewport) if pointing else None
        self._hovered = surface.cell if surface else None
        if self._hovered and viewport.pressed:
            self._corner, self.offset = self._hovered, _NOWHERE
        if self._hovered and self._corner:
            self.region = Region.between(self._corner, self._hovered)
        selecting, self._corner = self._corner is not None, self._corner if viewport.held else None
        if selecting and viewport.released:
            self.shell.show_panel(PROPERTIES)
        return selecting

    def _use_handles(self, viewport: Viewport, region: Region) -> None:
        handles, box = self._handles, region.box
        handles.begin_frame()
        grabbed, centre = self._grabbed or region, box_centre(box)
        if handles.ended:
            if self._grabbed == region:
                self.move(copy=imgui.get_io().key_ctrl)
            self._grabbed = None
        for face in DIRECTIONS:
            axis, place = face.axis, with_component(centre, face.axis, box[face.axis + 3 * (face.sign > 0)])
            if drag := handles.knob(viewport, place, face):
                low, high, steps = grabbed.low[axis], grabbed.high[axis], round(drag.distance)
                ends = (low, max(high + steps, low)) if face.sign > 0 else (min(low + steps, high), high)
                self.region = grabbed.with_extent(axis, *ends)
        # At a corner, where they are clear of its squares.
        if drag := handles.arrows(viewport, Vec3(*region.moved(self.offset).box[3:])):
            self.offset = as_cell(along(drag.axis, round(drag.distance)))
        if handles.began:
            self._grabbed, self.offset = region, _NOWHERE

    def fill(self) -> None:
        brush, region = self.editing.brush, self.region
        if region and self.editing.apply(tr("Fill the box"), lambda scene: fill_box(scene, region, brush.keys)):
            brush.remember()

    def clear(self) -> None:
        if region := self.region:
            self.editing.apply(tr("Clear the box"), lambda scene: fill_box(scene, region, state_keys(AIR)))

    def move(self, copy: bool) -> None:
        """The selection goes along, so that the next copy continues the row."""
        region, offset, label = self.region, self.offset, tr("Copy the box" if copy else "Move the box")
        if not region or offset == _NOWHERE:
            return
        if (
            self.editing.apply(label, lambda scene: move_box(scene, region, offset, copy, self.with_entities))
            is not None
        ):
            self.region, self.offset = region.moved(offset), offset if copy else _NOWHERE

    def turn(self, turn: Turn) -> None:
        """About its middle, as nearly as whole cells allow. Four quarter turns bring it back."""
        if region := self.region:
            (x, y, z), (width, _, depth) = region.low, region.size
            aside = int((width - depth) / 2) * (turn.quarters % 2)
            turn = turn.putting(*region, (x + aside, y, z - aside))
            label = tr("Mirror the box") if turn.mirror else tr("Rotate the box")
            if self.editing.apply(label, lambda scene: turn_box(scene, region, turn, False, self.with_entities)):
                self.region = Region(*turn.box(*region))

    def duplicate(self) -> None:
        """By the offset, or else right beside it."""
        if self.region and self.offset == _NOWHERE:
            self.offset = (self.region.size[0], 0, 0)
        self.move(copy=True)

    def draw_form(self, region: Region) -> None:
        with font("bold"):
            text(tr("Box of {size}", size=size_label(region)))
        low, high = _row(tr("From"), "from", region.low), _row(tr("To"), "to", region.high)
        # A corner that is typed in pushes the other along, so that typing both gives just that box.
        if low != region.low:
            self.region = Region(low, as_cell(list(map(max, low, high))))
        else:
            self.region = Region(as_cell(list(map(min, low, high))), high)
        half = (imgui.get_content_region_avail().x - imgui.get_style().item_spacing.x) / 2
        if imgui.button(f"{icon('fill-drip')}  {tr('Fill')}", (half, 0)):
            self.fill()
        tooltip(tr("With {block}, as chosen in the palette", block=display_name(self.editing.brush.state.name)))
        imgui.same_line()
        if imgui.button(f"{icon('eraser')}  {tr('Empty')}", (half, 0)):
            self.clear()
        imgui.separator()
        self.offset = _row(tr("Offset"), "offset", self.offset)
        for label, copy in [(tr("Move"), False), (tr("Copy"), True)]:
            with disabled(self.offset == _NOWHERE):
                if imgui.button(label, (half, 0)):
                    self.move(copy)
            imgui.same_line()
        imgui.new_line()
        for index, (label, glyph, turn) in enumerate(_TURNS):
            if imgui.button(f"{icon(glyph)}  {tr(label)}", (half, 0)):
                self.turn(turn)
            if index % 2 == 0:
                imgui.same_line()
        _, self.with_entities = imgui.checkbox(tr("With the entities in it"), self.with_entities)

    def decorate(self, moment: Moment) -> Moment:
        marks = []
        if self._hovered and not self._corner:
            marks.append(region_mark(Region(self._hovered, self._hovered), theme.faded(theme.TEXT, 0.5)))
        if self.region:
            marks.append(region_mark(self.region, filled=True))
            if self.offset != _NOWHERE:
                marks.append(BoxMark(self.region.moved(self.offset).box, "ghost", dashed=True))
        return unfaded(moment).adding(marks)


def _row(label: str, name: str, cell: Cell) -> Cell:
    row_label(label, 56)
    return cell_field(name, cell)
