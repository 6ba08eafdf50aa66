"""“Why did this act, or not?”: reasons and causes, as a list to click through and a line through the build."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from imgui_bundle import imgui

from sandbox.analysis.causes import Link, causes, has_causes, piston_at
from sandbox.analysis.marks import ArrowMark, LineMark, Mark
from sandbox.analysis.steps import describe
from sandbox.analysis.steps.drawing import cell_mark
from sandbox.analysis.timeline import Cursor
from sandbox.features.redstone.ui.suspects import Suspects
from sandbox.features.redstone.ui.why_not import WhyNot
from sandbox.features.redstone.why.activity import Activity
from sandbox.features.redstone.why.answer import explain
from sandbox.features.redstone.why.feeds import is_passive
from sandbox.physics.core.geometry import Cell, cell_centre
from sandbox.physics.gameplay.pistons.resolver import STICKY
from sandbox.render.picking import BlockHit
from sandbox.text import point, tr
from sandbox.ui.feature import Command, Feature, Panel
from sandbox.ui.state import ViewerState
from sandbox.ui.state.jobs import NO_JOB, Steps
from sandbox.ui.viewport.moment import Moment
from sandbox.ui.viewport.pointer import Viewport
from sandbox.ui.widgets import heading, icon, note, paragraph, text, theme, tooltip

_LINKS_AT_A_TIME = 150  # A clock's chain goes back to the start of the run.


class Why(Feature):
    order = 41

    def __init__(self, state: ViewerState) -> None:
        super().__init__(state)
        self.links: list[Link] = []
        self.why_not: WhyNot | None = None
        self.suspects: Suspects | None = None
        self._entity: str | None = None  # Whose pistons are listed whenever no other question is open.
        self._earlier: Iterator[Link] | None = None  # None once the chain is complete.
        self._job = NO_JOB
        self._revision = self.session.revision

    def ask_of_block(self, cell: Cell, by_tick: int | None = None) -> None:
        self._forget()
        self._job = self.shell.start(tr("Walking back"), self._explain(cell, by_tick))
        self.shell.show_panel("why")

    def ask_of_entity(self, entity: str) -> None:
        self._entity, self.suspects = entity, None
        self._list_pistons(entity)
        self.shell.show_panel("why")

    def _list_pistons(self, entity: str) -> None:
        self._forget()
        suspects = Suspects(entity, self.ask_of_block)

        def steps() -> Steps[None]:
            yield from suspects.find(self.session.shown_timeline(), self.session.length)
            self.suspects = suspects

        self._job = self.shell.start(tr("Walking back"), steps())

    def _explain(self, cell: Cell, by_tick: int | None) -> Steps[None]:
        """A block that has not acted yet is asked about at the end of the run, unless it acts by then."""
        session, setup, entity = self.session, self.session.shown.setup, self.navigator.watched
        timeline = self.session.shown_timeline()
        activity, tick = Activity(setup), self.navigator.cursor.tick if by_tick is None else by_tick
        answer = yield from explain(timeline, activity, cell, tick, entity, session.length, False)
        if answer.acted is None and tick < session.length:
            yield from activity.reach(session.length)
            first = next((switch.tick for switch in activity.changes.get(answer.cell, ()) if switch.tick > tick), None)
            later = yield from explain(timeline, activity, cell, first or session.length, entity, session.length, False)
            if later.acted is None:
                answer = later
            else:
                answer.summary += " " + tr("It first does in tick {tick}.", tick=later.acted.tick)
                answer.acted, answer.pushes = later.acted, later.pushes
        self.why_not = why_not = WhyNot(self.state, answer)
        if answer.acted:
            self._earlier = causes(session.timeline, answer.acted)
            self._walk_back()
        elif why_not.shown:
            why_not.show(why_not.shown)

    def ask(self, cursor: Cursor) -> None:
        self._forget()
        self._earlier = causes(self.session.timeline, cursor)
        self._walk_back()
        self.shell.show_panel("why")

    def _ask_of_selection(self) -> None:
        selection = self.navigator.selection
        has_step = has_causes(self.session.timeline, self.navigator.cursor)
        if isinstance(selection, tuple) and (self._can_act(selection) or not has_step):
            self.ask_of_block(selection)
        elif has_step:
            self.ask(self.navigator.cursor)
        elif self.navigator.watched:
            self.ask_of_entity(self.navigator.watched)
        else:
            self.state.messages.info(tr("Select a block, or go to a step of a circuit or of a moving block."))

    def _can_act(self, cell: Cell) -> bool:
        view = self.navigator.view
        state = view.blocks.at(cell)
        return not is_passive(state) or state.name in STICKY or piston_at(view, cell) is not None

    def _walk_back(self) -> None:
        def steps(earlier: Iterator[Link]) -> Steps[None]:
            count = 0
            for count, link in enumerate(islice(earlier, _LINKS_AT_A_TIME), 1):
                self.links.append(link)
                yield count / _LINKS_AT_A_TIME
            if count < _LINKS_AT_A_TIME:
                self._earlier = None

        if self._earlier:
            self._job = self.shell.start(tr("Walking back"), steps(self._earlier), quiet=True)

    def _forget(self) -> None:
        self._job.cancel()
        self.links, self._earlier, self._job, self._revision = [], None, NO_JOB, self.session.revision
        self.why_not = None

    def scene_opened(self) -> None:
        self._entity = None

    def update(self, seconds: float) -> None:
        if self._revision != self.session.revision:
            self._forget()
            self.suspects = None

    def commands(self) -> Iterable[Command]:
        yield Command(tr("Why did this happen?"), self._ask_of_selection, "tools", "Y", icon("circle-question"))

    def context_commands(self, viewport: Viewport) -> Iterable[Command]:
        if isinstance(hit := viewport.hit, BlockHit) and self._can_act(hit.cell):
            ask = partial(self.ask_of_block, hit.cell)
            yield Command(tr("Why did it act, or not?"), ask, icon=icon("circle-question"), group=20)

    def draw_inspector(self, subject: str | Cell) -> None:
        label = f"{icon('circle-question')}  {tr('Why did it act, or not?')}###why"
        if isinstance(subject, tuple) and self._can_act(subject) and imgui.button(label):
            self.ask_of_block(subject)
        if isinstance(subject, str) and imgui.button(f"{icon('circle-question')}  {tr('Which piston fails it?')}"):
            self.ask_of_entity(subject)

    def panels(self) -> Iterable[Panel]:
        yield Panel("why", tr("Why"), self._draw_panel, "right")

    def decorate(self, moment: Moment) -> Moment:
        if not self.shell.open_panels.get("why"):
            return moment
        if self.why_not:
            moment = moment.with_options(uncover_selected_cell=True)
        reasons = [mark for mark in self.why_not.marks() if mark not in moment.marks[:100]] if self.why_not else []
        return moment.adding([*self._marks(), *reasons])

    def _marks(self) -> Iterator[Mark]:
        """The way that the signal took."""
        cells: list[Cell] = []
        for cell in (cell for link in reversed(self.links) for cell in reversed(link.cells)):
            if cell not in cells[-1:]:
                cells.append(cell)
        points = tuple(map(cell_centre, cells))
        if len(points) > 1:
            yield LineMark(points[:-1], "impulse", dotted_points=True)
            yield ArrowMark(points[-2], points[-1], "impulse")
        if cells and self.links[-1].is_origin:
            yield cell_mark(cells[0], "impulse", tr("tick {due}", due=self.links[-1].tick))

    def _draw_panel(self) -> None:
        if self._entity in self.session.scene.kinds and self._entity and not (self.why_not or self.links):
            if self.suspects:
                self.suspects.draw(self.state)
            elif self._job is NO_JOB:  # Asked again after an edit, but only once the panel is in front.
                self._list_pistons(self._entity)
            return
        if self._entity and imgui.small_button(f"{icon('arrow-left')}  {tr('All pistons')}"):
            self._forget()
        if self.why_not:
            self.why_not.draw()
            imgui.separator()
        elif not self.links:
            note(tr("Select an entity or a part of a circuit, or go to one of its steps, and press Y."))
        if not self.links:
            return
        self._draw_answer()
        note(tr("Each step was caused by the one below it."))
        for index, link in enumerate(self.links):
            if index == 0 or link.tick != self.links[index - 1].tick:
                heading(tr("Tick {tick}", tick=link.tick))
            self._draw_link(index, link)
        if self._job.running:
            note("…")
        elif self._earlier is not None and imgui.button(tr("Further back")):
            self._walk_back()

    def _draw_answer(self) -> None:
        latest, earliest = self.links[0], self.links[-1]
        if earliest.is_origin:
            began = tr("It began in tick {tick}: {step}", tick=earliest.tick, step=describe(earliest.node).sentence)
            paragraph(began, theme.CHANGED)
        elif self._earlier is None:
            text(tr("That was already under way when the scene began."), theme.CHANGED, wrap=True)
        if imgui.small_button(tr("Clear the line")):
            self._forget()
        if latest.node.find("stroke") and latest.tick > 1:
            imgui.same_line()
            if imgui.small_button(tr("The stroke before")):
                self.ask_of_block(latest.cells[0], latest.tick - 1)

    def _draw_link(self, index: int, link: Link) -> None:
        label = f"{icon('flag')}  {link.title}" if link.is_origin else link.title
        if imgui.selectable(f"{label}##{index}", self.navigator.cursor == link.cursor)[0]:
            self.navigator.go_to(link.cursor, reveal=True)
        if imgui.is_item_hovered():
            tooltip(describe(link.node).sentence)
        if link.cells and point(link.cells[0]) not in label:
            imgui.same_line()
            text(point(link.cells[0]), theme.MUTED)
