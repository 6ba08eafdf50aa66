"""The timeline's rows of entities and pistons: a mark for each event, which leads to its step."""

import math

from imgui_bundle import imgui

from sandbox.analysis.history import event_index
from sandbox.analysis.navigation.search import steps_of
from sandbox.physics.state.notices import Event
from sandbox.physics.state.trace import Subject
from sandbox.text import display_name, tr
from sandbox.ui.feature import StateUser, TimelineRow
from sandbox.ui.panels.events import event_name, look_of, rank_of, subject_name
from sandbox.ui.state import ViewerState
from sandbox.ui.state.memo import Memo
from sandbox.ui.widgets import theme, tooltip
from sandbox.ui.widgets.lane import Lane, paint_shape
from sandbox.ui.widgets.theme import px

MARK_WIDTH = 11
_RANKED_EVENTS = 12  # Of those that crowd under one mark.
_CLICKABLE_MARKS = 40  # In a row with more, only the one under the pointer is a widget.


class EventRows(StateUser):
    def __init__(self, state: ViewerState) -> None:
        super().__init__(state)
        self._placed = Memo[dict[Subject, list[tuple[float, Event]]]]()

    def row(self, subject: Subject) -> TimelineRow:
        label = subject_name(subject)
        events = self.session.timeline.history.events_of.get(subject)
        layout = self.session.scene.built.layouts.get(events[0].dimension if events else self.session.dimension)
        if isinstance(subject, tuple) and layout and not (block := layout.store.at(subject)).is_air:
            label = f"{display_name(block.name.removeprefix('sticky_'))} {label}"
        return TimelineRow(label, lambda lane: self._draw(lane, subject), subject)

    def _marks(self, lane: Lane, subject: Subject) -> list[tuple[float, Event]]:
        timeline = self.session.timeline
        placed = self._placed.get((self.session.revision, timeline.reached, lane.first, lane.tick_width), dict)
        if subject not in placed:
            placed[subject] = _marks_in(lane, timeline.history.events_of.get(subject, []))
        return placed[subject]

    def _draw(self, lane: Lane, subject: Subject) -> None:
        if isinstance(subject, str) and (track := self.session.timeline.history.tracks.get(subject)):
            lane.span(track.first_tick, track.last_tick, theme.LINE)
        marks, mouse, radius, y = self._marks(lane, subject), imgui.get_mouse_pos(), px(5), lane.middle
        pointer = mouse.x if lane.top <= mouse.y <= lane.bottom else math.inf
        name = subject_name(subject)
        for place, event in marks:
            look, x = look_of(event.kind), lane.x(place)
            if len(marks) > _CLICKABLE_MARKS and abs(x - pointer) > 4 * radius:
                paint_shape(look.shape, (x, y), radius, look.color)
                continue
            if lane.marker(f"{name} {event.kind} {event.tick}", place, look.color, look.shape):
                self._go_to(event)
            advice = tr("Tick {tick}. Click to see the step.", tick=event.tick)
            tooltip(f"{name}: {event_name(event.kind)}", details=advice)

    def _go_to(self, event: Event) -> None:
        """Another click goes on to the next such step of the tick."""
        steps, cursor = steps_of(self.session.timeline, event), self.navigator.cursor
        self.navigator.look_at(event.dimension)
        self.navigator.select(event.subject)
        self.navigator.go_to(steps[(steps.index(cursor) + 1) % len(steps) if cursor in steps else 0], reveal=True)


def _marks_in(lane: Lane, events: list[Event]) -> list[tuple[float, Event]]:
    """Each with its place in ticks. A tick's events stand side by side; where there is no room, the chief one stays."""
    width = px(MARK_WIDTH) / lane.tick_width
    stretch = math.ceil(width)
    marks: list[tuple[float, Event]] = []
    index = event_index(events, lane.first)
    while index < len(events) and events[index].tick <= lane.last:
        end = event_index(events, (events[index].tick // stretch + 1) * stretch)
        crowd = dict.fromkeys(events[index : min(end, index + _RANKED_EVENTS)])
        chief = sorted(crowd, key=lambda event: rank_of(event.kind))[: max(1, int(1 / width))]
        shown = [event for event in crowd if event in chief]
        marks += [(event.tick + (place - (len(shown) - 1) / 2) * width, event) for place, event in enumerate(shown)]
        index = end
    return marks
