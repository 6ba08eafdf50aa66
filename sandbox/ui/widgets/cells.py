"""The cells of an ImGui table that hold only text."""

from collections.abc import Sequence
from typing import Literal

from imgui_bundle import imgui

from sandbox.ui.widgets import font, text, theme
from sandbox.ui.widgets.theme import Color


def cell(
    content: str, color: Color = theme.TEXT, face: Literal["regular", "mono"] = "regular", size: float = 0.0
) -> None:
    imgui.table_next_column()
    with font(face, size):
        text(content, color)


def begin_titled_table(name: str, titles: Sequence[str], flags: int = 0) -> bool:
    """Each column is as wide as its widest cell. If it gives True, call `imgui.end_table` after the rows."""
    is_open = imgui.begin_table(name, len(titles), imgui.TableFlags_.sizing_fixed_fit | flags)
    for title in titles if is_open else ():
        cell(title, theme.MUTED)
    return is_open
