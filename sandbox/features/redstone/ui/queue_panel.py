"""The game's queues at the cursor, and the order of moving blocks in the 3D view."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from imgui_bundle import imgui

from sandbox.analysis.marks import LabelMark
from sandbox.analysis.steps.drawing import cell_mark
from sandbox.analysis.steps.redstone_stories import event_name
from sandbox.features.redstone.waiting import Queues, queues_at
from sandbox.physics.core.geometry import Cell, added, cell_centre
from sandbox.physics.state.level_parts.block_entities import offset_of
from sandbox.physics.state.queue_entries import ScheduledTick
from sandbox.text import display_name, number, point, tr
from sandbox.ui.feature import Command, Feature, Panel
from sandbox.ui.state import ViewerState
from sandbox.ui.state.memo import Memo
from sandbox.ui.viewport.moment import Moment
from sandbox.ui.widgets import heading, icon, in_sight, note, text, theme, tooltip

_MOST_NUMBERS = 150
_NUMBERING_STEPS = ("stroke", "block_change")  # They number cells too.


class Row(NamedTuple):
    cell: Cell
    block: str
    detail: str


def _tick_row(entry: ScheduledTick) -> Row:
    detail = tr("tick {due}", due=entry.due)
    if entry.priority:
        detail = tr("tick {due}, priority {priority}", due=entry.due, priority=number(entry.priority))
    return Row(entry.cell, entry.block, detail)


class QueueViews(Feature):
    order = 42

    def __init__(self, state: ViewerState) -> None:
        super().__init__(state)
        self.shows_order = True
        self._known = Memo[Queues]()
        self._hovered: Cell | None = None

    @property
    def queues(self) -> Queues:
        place = self.navigator.cursor, self.session.dimension
        return self._known.get((self.session.revision, place), lambda: queues_at(self.session.timeline, *place))

    def commands(self) -> Iterable[Command]:
        yield Command(
            tr("Order of moving blocks"),
            lambda: setattr(self, "shows_order", not self.shows_order),
            "view",
            icon=icon("list-ol"),
            checked=self.shows_order,
            group=45,
        )
        yield Command(tr("Redstone queues"), lambda: self.shell.show_panel("queues"), "tools", "J", icon("layer-group"))

    def panels(self) -> Iterable[Panel]:
        yield Panel("queues", tr("Queues"), self._draw_panel, "lower_right")

    def decorate(self, moment: Moment) -> Moment:
        moving = moment.view.moving
        if self._hovered:
            moment, self._hovered = moment.adding([cell_mark(self._hovered, "selection")]), None
        is_running = self.navigator.playing and self.navigator.mode == "smooth"
        if is_running or not (self.shows_order and 1 < len(moving) <= _MOST_NUMBERS):
            return moment
        if self.session.timeline.shallow_node(self.navigator.cursor).kind in _NUMBERING_STEPS:
            return moment
        return moment.adding(
            LabelMark(added(cell_centre(cell), offset_of(block)), "moving", str(rank))
            for rank, (cell, block) in enumerate(moving.items(), 1)
        )

    def draw_inspector(self, subject: str | Cell) -> None:
        if isinstance(subject, tuple) and not self.navigator.playing:
            for entry in self.queues.block_ticks + self.queues.fluid_ticks:
                if entry.cell == subject:
                    note(tr("Scheduled: {when}", when=_tick_row(entry).detail))

    def _draw_panel(self) -> None:
        queues, moving = self.queues, self.navigator.view.moving
        sections = {
            tr("Scheduled ticks"): [_tick_row(entry) for entry in queues.block_ticks],
            tr("Fluid ticks"): [_tick_row(entry) for entry in queues.fluid_ticks],
            tr("Block events"): [Row(event.cell, event.block, event_name(event)) for event in queues.events],
            tr("Moving blocks"): [
                Row(cell, block.carried.name, tr("progress {progress}", progress=number(block.progress)))
                for cell, block in moving.items()
            ],
        }
        if not any(sections.values()):
            note(tr("No scheduled tick, block event or moving block is waiting at this step."))
        for title, rows in sections.items():
            if rows:
                heading(f"{title}  ({len(rows)})")
                self._draw_rows(title, rows)

    def _draw_rows(self, name: str, rows: Sequence[Row]) -> None:
        if not imgui.begin_table(name, 3, imgui.TableFlags_.sizing_fixed_fit | imgui.TableFlags_.row_bg):
            return
        imgui.table_setup_column("rank")
        imgui.table_setup_column("block", imgui.TableColumnFlags_.width_stretch)
        imgui.table_setup_column("detail")
        for index in in_sight(len(rows)):
            self._draw_row(index + 1, rows[index])
        imgui.end_table()

    def _draw_row(self, rank: int, row: Row) -> None:
        imgui.table_next_column()
        text(str(rank), theme.MUTED)
        imgui.table_next_column()
        label = f"{display_name(row.block)} {point(row.cell)}"
        if imgui.selectable(
            f"{label}##{rank}", self.navigator.selection == row.cell, imgui.SelectableFlags_.span_all_columns
        )[0]:
            self.navigator.select(row.cell)
        if imgui.is_item_hovered():
            self._hovered = row.cell
            self.shell.request_frames(1)
        tooltip(label)
        imgui.table_next_column()
        text(row.detail, theme.MUTED)
