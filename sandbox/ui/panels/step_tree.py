"""The step tree: every tick as a row, with the tick at the cursor opened into its steps."""

from bisect import bisect_left
from collections.abc import Sequence

from imgui_bundle import imgui

from sandbox.analysis.history import events_between
from sandbox.analysis.navigation.search import next_match
from sandbox.analysis.navigation.step_rows import Filter, Outline, Row
from sandbox.analysis.steps import describe
from sandbox.analysis.timeline import Cursor
from sandbox.physics.state.notices import Event
from sandbox.physics.state.trace import Path
from sandbox.text import language, tr
from sandbox.ui.feature import StateUser
from sandbox.ui.panels.events import event_name, look_of, rank_of
from sandbox.ui.state import ViewerState
from sandbox.ui.state.memo import Memo
from sandbox.ui.widgets import font, icon, icon_button, in_sight, shortened, theme, tooltip
from sandbox.ui.widgets.lane import paint_shape
from sandbox.ui.widgets.terms import meanings
from sandbox.ui.widgets.theme import Color, packed, px

LISTED_TICKS = 2000  # On each side of the cursor: ImGui scrolls in floats, which cannot count millions of rows.
INDENT = 11
_IDLE_EVENTS = ("collision", "support")


class StepsPanel(StateUser):
    def __init__(self, state: ViewerState) -> None:
        super().__init__(state)
        self.focus_search = False
        self._words = ""
        self._notable_only = False
        self._selection_only = False
        self._opened: dict[Path, bool] = {}
        self._outline = Memo[Outline]()
        self._scrolled_to: tuple[Cursor, Filter, int] | None = None

    def draw(self) -> None:
        self._draw_search()
        cursor = self.navigator.cursor
        wanted = Filter(
            self._words.strip(), self._notable_only, self.navigator.selection if self._selection_only else None
        )
        racing = self.navigator.playing and self.navigator.mode == "smooth"
        rows = [] if racing else self._outline_for(wanted).rows(cursor.path, self._opened)
        ticks = self._listed_ticks(wanted)
        here = bisect_left(ticks, cursor.tick)
        imgui.begin_child("rows")
        imgui.push_style_var(imgui.StyleVar_.item_spacing, (0.0, 0.0))
        height = imgui.get_font_size() + px(6)
        self._keep_in_sight(wanted, here, rows, height)
        for index in in_sight(len(ticks) + len(rows), height):
            if here < index <= here + len(rows):
                self._draw_step(cursor, rows[index - here - 1], height)
            else:
                tick = ticks[index if index <= here else index - len(rows)]
                self._draw_tick(cursor, tick, index == here and bool(rows), height)
        imgui.pop_style_var()
        imgui.end_child()

    def _draw_search(self) -> None:
        if self.focus_search:
            imgui.set_keyboard_focus_here()
            self.focus_search = False
        imgui.set_next_item_width(-2 * (imgui.get_frame_height() + px(4)))
        hint = f"{icon('magnifying-glass')}  {tr('Search steps')}"
        flags = imgui.InputTextFlags_.enter_returns_true | imgui.InputTextFlags_.escape_clears_all
        entered, self._words = imgui.input_text_with_hint("##search steps", hint, self._words, flags)
        tooltip(tr("Filters this tick. Enter finds the next match in the run."))
        if entered and self._words.strip():
            search = next_match(self.session.timeline, self.navigator.cursor, self.session.length, self._words)
            not_found = tr('No later step mentions "{words}".', words=self._words)
            self.navigator.search(tr("Searching"), search, self.session.length, not_found)
            self.focus_search = True
        imgui.same_line(0, px(3))
        self._notable_only ^= icon_button(icon("star"), tr("Only key moments"), active=self._notable_only)
        imgui.same_line(0, px(1))
        self._selection_only ^= icon_button(icon("filter"), tr("Only the selection"), active=self._selection_only)

    def _outline_for(self, wanted: Filter) -> Outline:
        root, watched = self.session.timeline.trace(self.navigator.cursor.tick), self.navigator.watched
        if (latest := self._outline.latest) and latest.root is not root and latest.root.data != root.data:
            self._opened = {}
        return self._outline.get((root, wanted, language(), watched), lambda: Outline(root, wanted, watched))

    def _listed_ticks(self, wanted: Filter) -> Sequence[int]:
        tick = self.navigator.cursor.tick
        first, last = max(tick - LISTED_TICKS, 0), min(tick + LISTED_TICKS, max(self.session.length, tick))
        if not wanted.notable_only:
            return range(first, last + 1)
        history = self.session.timeline.history
        events = history.events if wanted.subject is None else history.events_of.get(wanted.subject, [])
        return sorted({tick, *(event.tick for event in self._telling(events_between(events, first, last)))})

    def _telling(self, events: list[Event]) -> list[Event]:
        """A bystander that bobs or bumps in every tick would mark them all."""
        watched = self.navigator.watched
        return [event for event in events if event.kind not in _IDLE_EVENTS or watched in (None, event.subject)]

    def _keep_in_sight(self, wanted: Filter, here: int, rows: list[Row], height: float) -> None:
        """Show the whole of the open tick if it fits, and the cursor's row in any case."""
        cursor = self.navigator.cursor
        previous, self._scrolled_to = self._scrolled_to, (cursor, wanted, round(imgui.get_window_height()))
        if previous == self._scrolled_to:
            return
        row = here + next((index + 1 for index, row in enumerate(rows) if row.node.path == cursor.path), 0)
        top, room = imgui.get_scroll_y(), imgui.get_window_height()
        if previous is None or previous[0].tick != cursor.tick or previous[1] != wanted:
            top = min(max(top, (here + len(rows) + 3) * height - room), (here - 1) * height)
        imgui.set_scroll_y(max(min(max(top, (row + 3) * height - room), (row - 1) * height), 0))

    def _draw_tick(self, cursor: Cursor, tick: int, is_open: bool, height: float) -> None:
        title = tr("Tick {tick}", tick=tick)
        corner, right = imgui.get_cursor_screen_pos(), _right_edge()
        if _row_button(title, Cursor(tick) == cursor, height):
            self.navigator.go_to(Cursor(tick))
        events = self._telling(events_between(self.session.timeline.history.events, tick, tick))
        kinds = sorted({event.kind for event in events}, key=rank_of)
        names = " · ".join(map(event_name, kinds))
        tooltip(names)
        _paint_arrow(corner.x, corner.y, is_open)
        with font("bold" if tick == cursor.tick else "regular"):
            x = _paint_text(title, corner.x + px(16), corner.y, right, theme.TEXT if kinds or is_open else theme.MUTED)
        x += px(4)
        for kind in kinds[:4]:
            x += px(11)
            paint_shape(look_of(kind).shape, (x - px(2), corner.y + height / 2), px(4), look_of(kind).color)
        with font("regular", theme.SMALL_FONT_SIZE):
            _paint_text(names, x + px(8), corner.y + px(1), right, theme.MUTED)

    def _draw_step(self, cursor: Cursor, row: Row, height: float) -> None:
        node, story = row.node, describe(row.node)
        corner, right = imgui.get_cursor_screen_pos(), _right_edge()
        left = corner.x + px(INDENT) * len(node.path)
        expandable = bool(node.children) or node.folded
        if _row_button(f"{story.title}##{node.path}", node.path == cursor.path, height):
            self._choose(cursor, row, on_arrow=expandable and imgui.get_mouse_pos().x < left + px(16))
        tooltip(story.title if node.path != cursor.path else "", details=story.sentence + meanings(story.title))
        for depth in range(len(node.path)):
            x = corner.x + px(INDENT) * depth + px(7)
            imgui.get_window_draw_list().add_rect_filled((x, corner.y), (x + 1, corner.y + height), packed(theme.LINE))
        if expandable:
            _paint_arrow(left, corner.y, row.is_open)
        elif story.notable:
            paint_shape("diamond", (left + px(7), corner.y + height / 2), px(4), theme.CHANGED)
        idle = not (expandable or node.writes or story.motion)
        color = theme.CHANGED if story.notable else theme.MUTED if idle and node.path != cursor.path else theme.TEXT
        _paint_text(story.title, left + px(16), corner.y, right, color)

    def _choose(self, cursor: Cursor, row: Row, on_arrow: bool) -> None:
        path = row.node.path
        if row.node.folded:
            self.session.timeline.unfold(Cursor(cursor.tick, path))
        self._opened[path] = not row.is_open if on_arrow or path == cursor.path else True
        if not on_arrow or cursor.path[: len(path)] == path:
            self.navigator.go_to(Cursor(cursor.tick, path), reveal=not on_arrow and describe(row.node).notable)


def _right_edge() -> float:
    return imgui.get_cursor_screen_pos().x + imgui.get_content_region_avail().x - px(3)


def _row_button(name: str, selected: bool, height: float) -> bool:
    clicked = imgui.invisible_button(name, (max(imgui.get_content_region_avail().x, 1), height))
    if selected or imgui.is_item_hovered():
        color = packed(theme.SELECTED if selected else theme.FIELD)
        imgui.get_window_draw_list().add_rect_filled(imgui.get_item_rect_min(), imgui.get_item_rect_max(), color, px(4))
    return clicked


def _paint_arrow(x: float, y: float, is_open: bool) -> None:
    with font("regular", 11):
        glyph = icon("chevron-down" if is_open else "chevron-right")
        imgui.get_window_draw_list().add_text((x + px(3 if is_open else 4), y + px(5)), packed(theme.MUTED), glyph)


def _paint_text(content: str, x: float, y: float, right: float, color: Color) -> float:
    """Gives where it ends."""
    shown = shortened(content, right - x)
    imgui.get_window_draw_list().add_text((x, y + px(3)), packed(color), shown)
    return x + imgui.calc_text_size(shown).x
