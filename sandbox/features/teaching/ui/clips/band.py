"""The band that holds a slate's title and caption."""

from collections.abc import Sequence
from typing import Final, Literal, NamedTuple

from imgui_bundle import imgui

from sandbox.features.teaching.lesson import Words
from sandbox.render.lettering.labels import Rectangle
from sandbox.render.palette import rgba
from sandbox.scene.schema.lessons.clip import CaptionStyle
from sandbox.ui.widgets import font, theme
from sandbox.ui.widgets.terms import is_pointed_at, paint_line
from sandbox.ui.widgets.theme import Color, packed, px
from sandbox.ui.widgets.wrapping import wrapped

MARGIN_X, _MARGIN_Y = 18, 11
_LONGEST_LINE: Final = 940
_LARGEST_SHARE: Final = 0.4  # Of the height. Words that need more are set smaller.
_SHRINKAGES: Final = (1.0, 0.92, 0.85, 0.78, 0.7, 0.62, 0.54, 0.46, 0.38)
_OVER_OPACITY: Final = 0.8


class _Line(NamedTuple):
    text: str
    face: Literal["regular", "bold"]
    size: float
    color: Color
    top: float
    bottom: float


def column_width(width: float) -> float:
    return max(min(width - 2 * px(MARGIN_X), px(_LONGEST_LINE)), px(30))


class Band(NamedTuple):
    style: CaptionStyle = CaptionStyle()
    size: float = 19.0  # Of the caption's letters, before the style's own size.
    spare_right: float = 0  # Room for buttons.
    height: float = 0

    def holding(self, all_words: Sequence[Words], width: float, height: float) -> "Band":
        """High enough for the longest, so that the pictures keep their size from one caption to the next."""
        limit = round(height * _LARGEST_SHARE * min(max(self.style.size, 1.0), 1.4))
        tallest = max((line.bottom for words in all_words for line in self._fitted(words, width, limit)), default=0)
        return self._replace(height=min(tallest + 2 * px(_MARGIN_Y), limit) if tallest else 0)

    def paint(self, words: Words, area: Rectangle) -> None:
        left, top, right, bottom = area
        draw_list = imgui.get_window_draw_list()
        background, lit = rgba(self.style.background), rgba(self.style.title_color)
        if self.style.place == "over" and background[3] == 1.0:
            background = theme.faded(background, _OVER_OPACITY)
        draw_list.add_rect_filled(area[:2], area[2:], packed(background))
        if words.position:
            current, count = words.position
            each, gap = (right - left) / count, px(1) if count < 60 else 0
            for index in range(count):
                color = theme.faded(lit, 1.0 if index == current else 0.5 if index < current else 0.16)
                corners = (round(left + index * each + gap), top), (round(left + (index + 1) * each - gap), top + px(3))
                draw_list.add_rect_filled(*corners, packed(color))
        width, pointed_at = right - left - self.spare_right, is_pointed_at(area)
        x = round(left + (width - column_width(width)) / 2)
        for line in self._fitted(words, right - left, bottom - top):
            with font(line.face, line.size):
                paint_line(line.text, x, top + px(_MARGIN_Y + 1) + line.top, line.color, pointed_at)

    def _fitted(self, words: Words, width: float, height: float) -> list[_Line]:
        for shrinkage in _SHRINKAGES:
            lines = self._lines(words, column_width(width - self.spare_right), self.size * self.style.size * shrinkage)
            if not lines or lines[-1].bottom + 2 * px(_MARGIN_Y) <= height:
                break
        return lines

    def _lines(self, words: Words, width: float, size: float) -> list[_Line]:
        paragraphs: list[tuple[str, Literal["regular", "bold"], float, Color]] = [
            (words.heading, "bold", size * 0.9, rgba(self.style.title_color)),
            (words.caption, "regular", size, rgba(self.style.color)),
            (words.misbelief, "regular", size * 0.86, rgba(self.style.believed_color)),
            (words.warning, "regular", size * 0.9, theme.WARNING),
        ]
        lines, top = [], 0.0
        for text, face, points, color in paragraphs:
            with font(face, points):
                for line in wrapped(text, width) if text else ():
                    lines.append(_Line(line, face, points, color, top, top + round(imgui.get_font_size() * 1.16)))
                    top = lines[-1].bottom
            top += px(size / 6) * bool(text)
        return lines
