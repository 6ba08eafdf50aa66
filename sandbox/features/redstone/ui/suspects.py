"""The part of the Why panel that is about an entity: what each piston in its way has done to it."""

from collections.abc import Callable, Generator
from typing import Final

from imgui_bundle import imgui

from sandbox.analysis.timeline import Timeline
from sandbox.features.redstone.taking_part import pistons_in_reach
from sandbox.features.redstone.ui.remedies import draw_remedy
from sandbox.features.redstone.why.activity import Activity
from sandbox.features.redstone.why.answer import Answer, explain
from sandbox.physics.core.geometry import Cell
from sandbox.text import point, tr
from sandbox.ui.state import ViewerState
from sandbox.ui.widgets import font, icon, note, paragraph, text, theme

_MOST_PISTONS: Final = 16


class Suspects:
    def __init__(self, entity: str, ask: Callable[[Cell, int], None]) -> None:
        self.entity, self.ask = entity, ask
        self.answers: list[Answer] = []

    def find(self, timeline: Timeline, length: int) -> Generator[float, None, None]:
        activity = Activity(timeline.setup)
        yield from activity.reach(length)
        yield from timeline.reaching(length)
        for piston in pistons_in_reach(timeline, self.entity)[:_MOST_PISTONS]:
            self.answers.append((yield from explain(timeline, activity, piston, length, self.entity, length, True)))

    def draw(self, state: ViewerState) -> None:
        with font("bold"):
            text(tr("The pistons that can reach {entity}", entity=self.entity), wrap=True)
        has_failed = False
        for answer in self.answers:
            pushed = next((push for push in reversed(answer.pushes) if push.kind == "pushed"), None)  # Its first.
            told = pushed or next(iter(answer.pushes or answer.reasons), None)
            imgui.separator()
            label = f"{icon('circle-check' if pushed else 'bug')}  {point(answer.cell)}"
            if imgui.button(f"{label}###suspect {answer.cell}"):
                self.ask(answer.cell, pushed.cursor.tick if pushed and pushed.cursor else answer.tick)
            imgui.same_line()
            if pushed and pushed.cursor:
                text(tr("pushes it in tick {tick}", tick=pushed.cursor.tick), theme.GOOD)
                continue
            text(tr("misses it") if answer.acted else tr("never fires"), theme.WARNING)
            if has_failed:
                note(tr("This may only follow from the failure above."))
            if told:
                paragraph(told.sentence, theme.MUTED if has_failed else theme.TEXT)
                draw_remedy(state, told)
            has_failed = True
        if not self.answers:
            note(tr("No piston can move a block into its way."))
