"""Lays out and draws a slate. Its words, read-outs and insets have room of their own."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from imgui_bundle import imgui

from sandbox.features.teaching.insets import Inset
from sandbox.features.teaching.lesson import Readout, Words
from sandbox.features.teaching.shots import Shot
from sandbox.features.teaching.ui.clips.band import MARGIN_X, Band, column_width
from sandbox.features.teaching.ui.clips.inset_painting import paint_insets
from sandbox.features.teaching.ui.clips.slate import Pane, Slate
from sandbox.render.lettering.labels import Rectangle
from sandbox.ui.viewport.stage import Stage
from sandbox.ui.widgets import font, theme
from sandbox.ui.widgets.theme import packed, px

_INSET_WIDTH, _INSET_HEIGHT = 290, 122
_WIDE: Final = 1.5  # A pane that is wider than this has its insets at its side.
_READING_SIZE, _READING_HEIGHT = 15.0, 24


def pane_areas(area: Rectangle, count: int) -> list[Rectangle]:
    """Side by side, or in an upright frame one above the other."""
    left, top, right, bottom = area
    if count == 1:
        return [area]
    if right - left >= bottom - top:
        middle = round((left + right) / 2)
        return [(left, top, middle - 1, bottom), (middle + 1, top, right, bottom)]
    middle = round((top + bottom) / 2)
    return [(left, top, right, middle - 1), (left, middle + 1, right, bottom)]


def _reading_places(readout: Readout, width: float) -> list[tuple[float, int]]:
    """The left edge and the row of each. Widths go in steps, so that a changing value seldom moves its neighbours."""
    places, x, row = [], 0.0, 0
    for label, value in readout:
        with font("regular", _READING_SIZE):
            length = imgui.calc_text_size(label).x
        with font("mono", _READING_SIZE + 1):
            length += px(8) + imgui.calc_text_size(value).x
        if x and x + length > width - 2 * px(MARGIN_X):
            x, row = 0.0, row + 1
        places.append((x, row))
        x += (length + px(20)) // px(60) * px(60) + px(60)
    return places


def readout_height(readouts: Sequence[Readout], width: float) -> float:
    rows = max((row + 1 for readout in readouts for _, row in _reading_places(readout, width)), default=0)
    return rows * px(_READING_HEIGHT) + px(6) if rows else 0


def paint_readout(readout: Readout, area: Rectangle) -> None:
    draw_list, width = imgui.get_window_draw_list(), area[2] - area[0]
    draw_list.add_rect_filled(area[:2], area[2:], packed(theme.POPUP))
    draw_list.push_clip_rect(area[:2], area[2:], True)
    for (label, value), (offset, row) in zip(readout, _reading_places(readout, width), strict=True):
        x = (area[0] + (width - column_width(width)) / 2 + offset) // 1
        y = area[1] + px(7) + row * px(_READING_HEIGHT)
        with font("regular", _READING_SIZE):
            draw_list.add_text((x, y), packed(theme.MUTED), label)
            x += round(imgui.calc_text_size(label).x) + px(8)
        with font("mono", _READING_SIZE + 1):
            draw_list.add_text((x, y), packed(theme.TEXT), value)
    draw_list.pop_clip_rect()


def tag_area(tag: str, picture: Rectangle, at_foot: bool) -> Rectangle:
    with font("bold", theme.FONT_SIZE):
        extent = imgui.calc_text_size(tag)
    left, height = picture[0] + px(8), extent.y + px(10)
    top = picture[3] - px(8) - height if at_foot else picture[1] + px(8)
    return left, top, left + extent.x + px(18), top + height


def paint_tag(tag: str, area: Rectangle) -> None:
    draw_list = imgui.get_window_draw_list()
    draw_list.add_rect_filled(area[:2], area[2:], packed(theme.CARD), px(5))
    with font("bold", theme.FONT_SIZE):
        draw_list.add_text((area[0] + px(9), area[1] + px(5)), packed(theme.TEXT), tag)


def paint_pane(
    stage: Stage, pane: Pane, picture: Rectangle, covered: Sequence[Rectangle] = (), tag_at_foot: bool = False
) -> None:
    tag = tag_area(pane.tag, picture, tag_at_foot)
    stage.draw(pane.moment, picture, [*covered, *([tag] if pane.tag else [])])
    if pane.tag:
        paint_tag(pane.tag, tag)


class Layout(NamedTuple):
    """How an area is shared out."""

    area: Rectangle
    band: Band
    readout: float = 0
    inset_room: tuple[float, float] = (0, 0)  # The width of a column, and the height of a row.

    def suiting(self, readouts: Sequence[Readout], insets: Sequence[Sequence[Inset]]) -> "Layout":
        """The pictures have the room of whatever is not there."""
        return self._replace(
            readout=self.readout * any(readouts), inset_room=self.inset_room if any(insets) else (0, 0)
        )

    def for_slate(self, slate: Slate) -> "Layout":
        return self.suiting([pane.readout for pane in slate.panes], [pane.insets for pane in slate.panes])

    def aspect(self, shot: Shot) -> float:
        """Of each of its pictures."""
        layout = self.suiting([(("", ""),)], shot.visit.insets if shot.visit else ())
        left, top, right, bottom = layout.pictures(len(shot.sides))[0]
        return max(right - left, 1) / (bottom - top)

    def pictures(self, count: int) -> list[Rectangle]:
        return [self._divided(pane)[0] for pane in self._panes(count)]

    def band_area(self, count: int) -> Rectangle:
        left, top, right, bottom = self.area
        if self.band.style.place == "above":
            return left, top, right, top + self.band.height
        if self.band.style.place == "over":
            _, _, right, bottom = self.pictures(count)[-1]
        return left, bottom - self.band.height, right, bottom

    def paint_words(self, slate: Slate) -> None:
        """All but the pictures."""
        panes = self._panes(len(slate.panes))
        if len(panes) > 1:
            (_, _, x1, y1), (x0, y0, _, _) = panes
            gap = (x1, y0, x0, y1) if x0 > x1 else (x0, y1, x1, y0)
            imgui.get_window_draw_list().add_rect_filled(gap[:2], gap[2:], packed(theme.BAR))
        for pane, (x0, y0, x1, y1) in zip(slate.panes, panes, strict=True):
            if self.readout:
                paint_readout(pane.readout, (x0, y1 - self.readout, x1, y1))
            if pane.insets:
                paint_insets(pane.insets, self._divided((x0, y0, x1, y1))[1])
        if self.band.height:
            self.band.paint(slate.words, self.band_area(len(panes)))

    def _panes(self, count: int) -> list[Rectangle]:
        (left, top, right, bottom), place = self.area, self.band.style.place
        top, bottom = top + self.band.height * (place == "above"), bottom - self.band.height * (place == "below")
        return pane_areas((left, top, right, bottom), count)

    def _divided(self, pane: Rectangle) -> tuple[Rectangle, Rectangle]:
        """Into a picture and its insets."""
        left, top, right, bottom = pane
        bottom = max(bottom - self.readout, top + 1)
        if right - left > _WIDE * (bottom - top):
            edge = right - min(self.inset_room[0], (right - left) * 0.42 // 1)
            return (left, top, edge, bottom), (edge, top, right, bottom)
        # The row grows in a tall pane, which has height to spare.
        growth = max(1.0, 1.6 * (bottom - top) / max(right - left, 1) - 0.4)
        edge = bottom - min(self.inset_room[1] * growth, (bottom - top) * 0.42) // 1
        return (left, top, right, edge), (left, edge, right, bottom)


def lay_out(area: Rectangle, all_words: Sequence[Words], readouts: Sequence[Sequence[Readout]], band: Band) -> Layout:
    """With room for any of these words, and for any of these frames' read-outs."""
    width, height = area[2] - area[0], area[3] - area[1]
    layout = Layout(area, band.holding(all_words, width, height))
    widths = {count: layout.pictures(count)[0][2] - area[0] for count in (1, 2)}
    tallest = max((readout_height(each, widths[len(each)]) for each in readouts), default=0)
    return layout._replace(readout=min(tallest, round(height / 5)), inset_room=(px(_INSET_WIDTH), px(_INSET_HEIGHT)))
