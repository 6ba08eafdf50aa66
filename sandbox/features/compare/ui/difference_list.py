"""A comparison's findings, as lines to click and as marks on the build."""

from typing import Final

from imgui_bundle import imgui

from sandbox.analysis.marks import BoxMark, Color, Mark
from sandbox.features.compare import sentences
from sandbox.features.compare.comparison import Comparison
from sandbox.features.compare.lining_up import Sides
from sandbox.features.compare.mismatches import Mismatch
from sandbox.features.compare.parting import Parting
from sandbox.physics.core.block_state import AIR
from sandbox.physics.core.geometry import cell_box, grown
from sandbox.render.palette import ROLE_COLORS, rgba
from sandbox.scene.edits.block_edits import block_keys, with_state
from sandbox.scene.edits.block_list import BlockList
from sandbox.scene.edits.cell_box import Region
from sandbox.text import phrase, tr
from sandbox.ui import widgets
from sandbox.ui.feature import StateUser
from sandbox.ui.state import ViewerState
from sandbox.ui.viewport.moment import Moment
from sandbox.ui.widgets import theme

OTHER: Final = ROLE_COLORS["other_run"]
# As in Litematica's verifier.
_COLORS: Final = {"missing": rgba("#3fd8ff"), "extra": rgba("#ff5fd0"), "block": rgba("#ff5050"), "": rgba("#ffb020")}
_LABELS: Final = {"missing": phrase("missing"), "extra": phrase("extra"), "changed": phrase("changed")}
_MOST_MARKS, _MOST_GHOSTS = 2000, 200
_SURROUNDINGS: Final = 2.5


def _color(mismatch: Mismatch) -> Color:
    return _COLORS.get(mismatch.kind) or _COLORS.get(mismatch.what) or _COLORS[""]


class Report(StateUser):
    def __init__(self, state: ViewerState, found: Comparison, sides: Sides) -> None:
        super().__init__(state)
        self.found, self.sides = found, sides
        self.others = [] if found.is_of_versions else found.others
        self._guilty = [culprit for fault in found.faults for culprit in fault.culprits]

    def show(self, mismatch: Mismatch) -> None:
        if mismatch.cell:
            self.navigator.look_at(mismatch.dimension)
            is_here = mismatch.what == "entity" and mismatch.mine is not None
            self.navigator.select(mismatch.key if is_here else mismatch.cell)
            self.director.frame(grown(cell_box(mismatch.cell), *[_SURROUNDINGS] * 3))

    def decorate(self, moment: Moment) -> Moment:
        listed = [(each, True) for each in self._guilty] + [(each, False) for each in self.others[:_MOST_MARKS]]
        marks: list[Mark] = []
        ghosts = []
        for mismatch, is_guilty in listed:
            if (cell := mismatch.cell) and mismatch.dimension == self.session.dimension and mismatch.what != "action":
                label = tr("the cause: {kind}", kind=tr(_LABELS[mismatch.kind])) if is_guilty else ""
                box, color = grown(cell_box(cell), 0.02, 0.02, 0.02), _color(mismatch)
                marks.append(BoxMark(box, "warning", is_guilty, not is_guilty, label, color=color))
                if (mismatch.what, mismatch.kind) == ("block", "missing"):
                    ghosts.append((cell, mismatch.theirs))
        return moment.with_options(uncover_selected_cell=True).adding(marks, blocks=ghosts[:_MOST_GHOSTS])

    def draw(self, names: sentences.Names) -> None:
        found = self.found
        if found.parting is None or (found.parting.is_harmless and not found.faults and self.others):
            widgets.note(
                sentences.agreement(found.ticks, names) if found.parting is None else tr("Nothing goes differently.")
            )
        for fault in found.faults:
            widgets.text(sentences.fault_heading(found, fault), wrap=True)
            for culprit in fault.culprits:
                with widgets.font("bold"):
                    self._draw_mismatch(culprit, wrap=True)
                if culprit.what in ("block", "state") and imgui.small_button(f"{tr('Mend it')}##{culprit.key}"):
                    self._mend(culprit)
        for change in found.parting.causes if found.parting else ():
            widgets.text(sentences.cause_sentence(change), OTHER, wrap=True)
        if found.parting and not (found.parting.is_harmless and self.others):
            self._draw_parting(found.parting, names, tr("Go to the first difference"))
        if found.effect:
            self._draw_parting(found.effect, names, tr("Go to its effect on {entity}", entity=found.subject))
        if self.others:
            imgui.separator()
            widgets.text(sentences.others_heading(found), wrap=True)
            for index in widgets.in_sight(len(self.others)) if len(self.others) > 12 else range(len(self.others)):
                self._draw_mismatch(self.others[index], wrap=len(self.others) <= 12)
            widgets.note(tr("In all: {tally}", tally=sentences.tally(found.mismatches)))
        for sentence in sentences.preparations(self.sides, names):
            widgets.note(sentence)

    def _draw_mismatch(self, mismatch: Mismatch, wrap: bool) -> None:
        sentence = sentences.mismatch_text(mismatch)
        widgets.text(
            sentence if wrap else widgets.shortened(sentence, imgui.get_content_region_avail().x),
            _color(mismatch),
            wrap,
        )
        if mismatch.cell and imgui.is_item_hovered():
            imgui.set_mouse_cursor(imgui.MouseCursor_.hand)
            widgets.tooltip(sentence, details=tr("Click to see it."))
            if imgui.is_mouse_clicked(0):
                self.show(mismatch)

    def _mend(self, mismatch: Mismatch) -> None:
        self.navigator.look_at(mismatch.dimension)
        scene = self.session.shown
        listing = BlockList(scene)
        listing.write(
            Region(mismatch.key, mismatch.key), with_state(block_keys(scene, mismatch.key), mismatch.theirs or AIR)
        )
        self.session.edit(listing.data, tr("Mend it"))

    def _draw_parting(self, parting: Parting, names: sentences.Names, button: str) -> None:
        imgui.separator()
        widgets.paragraph(sentences.difference_sentence(parting, names))
        if widgets.primary_button(button):
            self.navigator.go_to(parting.cursors[0], reveal=True)
        for name, steps in zip(names, parting.steps, strict=True):
            with widgets.font("regular", theme.SMALL_FONT_SIZE):
                widgets.paragraph(f"{name}: {sentences.step_sentence(steps)}", theme.MUTED)
            widgets.tooltip(sentences.step_heading(steps))
