"""The record dialog's fields for the look of captions, and for how long things take."""

from collections.abc import Mapping
from typing import Any, Final

from imgui_bundle import imgui

from sandbox.render.palette import rgba
from sandbox.scene.schema.lessons.annotations import COLOR
from sandbox.scene.schema.lessons.clip import CaptionStyle, ClipOptions
from sandbox.text import phrase, tr
from sandbox.ui.widgets import choice, row_label, text, theme, tooltip
from sandbox.ui.widgets.number_fields import number_field
from sandbox.ui.widgets.theme import px

LABEL_WIDTH, FIELD_WIDTH = 92, 58
_COLORS: Final = {
    "color": phrase("Caption"), "title_color": phrase("Title"), "believed_color": phrase("Commonly believed"),
    "background": phrase("Background"),
}  # fmt: skip
_TIMINGS: Final = {
    "reading_speed": (phrase("Reading"), phrase("Letters a second. A Chinese character counts as three.")),
    "slide": (phrase("A step"), phrase("Seconds in which an explained step plays.")),
    "hold": (phrase("Hold"), phrase("Seconds of rest at the start and at the end. A stop rests at least twice that.")),
}


def draw_caption_style(style: Mapping[str, Any]) -> dict[str, Any]:
    """Gives the `caption_style` table as the user has changed it."""
    usual = CaptionStyle()._asdict()
    shown = usual | dict(style)
    row_label(tr("Captions"), LABEL_WIDTH)
    places = {"below": tr("Below the picture"), "above": tr("Above the picture"), "over": tr("Over the picture")}
    shown["place"] = choice("##caption place", shown["place"], places, px(178))
    imgui.same_line()
    text(tr("Size"), theme.MUTED)
    imgui.same_line()
    shown["size"] = number_field("##caption size", shown["size"], px(FIELD_WIDTH))[1]
    tooltip(tr("Times the usual size."))
    row_label(tr("Colours"), LABEL_WIDTH)
    for index, (key, name) in enumerate(_COLORS.items()):
        if index:
            imgui.same_line()
        flags = imgui.ColorEditFlags_.no_inputs | imgui.ColorEditFlags_.no_tooltip | imgui.ColorEditFlags_.alpha_bar
        changed, color = imgui.color_edit4(f"##{key}", list(rgba(COLOR.read(shown[key], ()))), flags)
        tooltip(tr(name))
        if changed:
            parts = bytes(round(color[part] * 255) for part in range(4))
            shown[key] = f"#{parts.hex()}"[: 7 if parts[3] == 255 else 9]
    return {key: value for key, value in shown.items() if value != usual[key]}


def draw_timings(keys: Mapping[str, Any], is_lesson: bool) -> dict[str, Any]:
    """Gives the keys that the user has changed. None takes one out."""
    changes: dict[str, Any] = {}
    row_label(tr("Timing"), LABEL_WIDTH)
    for index, (key, (name, tip)) in enumerate(_TIMINGS.items()):
        if index:
            imgui.same_line()
        text(tr(name), theme.MUTED)
        imgui.same_line()
        changed, value = number_field(f"##{key}", keys.get(key, getattr(ClipOptions(), key)), px(44))
        tooltip(tr(tip))
        changes |= {key: value} if changed else {}
    if is_lesson:
        row_label(tr("Replay"), LABEL_WIDTH)
        seconds = keys.get("replay")
        modes = {None: tr("If little has moved"), 0: tr("Never"), seconds or 5: tr("For so many seconds")}
        if (chosen := choice("##replay", seconds, modes, px(178))) != seconds:
            changes["replay"] = chosen
        tooltip(tr("A lesson can end by playing once more, without stopping."))
        if seconds:
            imgui.same_line()
            changed, value = number_field("##replay seconds", seconds, px(FIELD_WIDTH))
            changes |= {"replay": value} if changed else {}
    return changes
