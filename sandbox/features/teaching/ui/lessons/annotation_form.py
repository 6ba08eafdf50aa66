"""The list of a stop's annotations, in the Lesson panel."""

from collections.abc import Callable
from typing import Any

from imgui_bundle import imgui

from sandbox.features.teaching.ui.lessons.annotation_tool import KINDS
from sandbox.files.limits import MAX_TICKS
from sandbox.scene import SceneError
from sandbox.scene.schema.lessons.annotations import ANNOTATION, COLORS, INSET_KINDS, SIDES
from sandbox.text import phrase, tr
from sandbox.ui.widgets import choice, error_text, icon, icon_button, row_label, text, tooltip
from sandbox.ui.widgets.number_fields import vector_field, whole_field
from sandbox.ui.widgets.text_fields import list_field, text_field
from sandbox.ui.widgets.theme import px

Table = dict[str, Any]
_LABEL_WIDTH = 84
_COLOR_NAMES = (
    phrase("White"), phrase("Grey"), phrase("Red"), phrase("Orange"), phrase("Yellow"), phrase("Green"), phrase("Cyan"),
    phrase("Blue"), phrase("Violet"), phrase("Pink"),
)  # fmt: skip
_SIDE_NAMES = (phrase("Label above"), phrase("Label below"), phrase("Label on the left"), phrase("Label on the right"))


def with_keys(table: Table, **changes: Any) -> Table:
    """A change to None, or to something empty, removes the key."""
    return {key: value for key, value in (table | changes).items() if key not in changes or value or value == 0}


class AnnotationForm:
    def __init__(self) -> None:
        self._problem = ""

    def draw(self, notes: list[Table], code: str) -> list[Table]:
        """Gives the list as the user has changed it. `code` is the language that is being written."""
        kept = []
        for index, table in enumerate(notes):
            imgui.push_id(f"annotation {index}")
            deleted = icon_button(icon("trash"), tr("Delete the annotation"))
            imgui.same_line()
            kind = table["kind"].strip().lower()
            text(f"{index + 1}. {tr(KINDS.get(kind, KINDS['point'])[0])}")
            changed = _draw_fields(table, kind, code)
            imgui.pop_id()
            try:
                ANNOTATION.read(changed, ())
            except SceneError as error:
                changed, self._problem = table, error.sentence
            self._problem *= changed == table
            kept += [] if deleted else [changed]
        error_text(self._problem)
        return kept


def _draw_fields(table: Table, kind: str, code: str) -> Table:
    saved = table.get("text", {})
    words = {"en": saved} if isinstance(saved, str) else saved
    if (typed := _line("text", tr("Text"), words.get(code, ""))) != words.get(code, ""):
        table = with_keys(table, text=with_keys(words, **{code: typed}))
    if kind == "plot":
        readings = {each if isinstance(each, str) else each["value"]: each for each in table["values"]}
        table = _list(table, "values", tr("Values"), list(readings), lambda part: readings.get(part, part))
        table = _list(table, "levels", tr("Lines at"), table.get("levels", []), _number)
        return _list(table, "ticks", tr("Ticks"), table.get("ticks", []), _number)
    if kind == "order":
        return _list(table, "steps", tr("Steps"), table["steps"], str)
    if kind == "ghost":
        row_label(tr("At tick"), _LABEL_WIDTH)
        table = table | {"tick": whole_field("##tick", table["tick"], 0, MAX_TICKS, px(64))[1]}
    if isinstance(start := table.get("from"), dict) and "entity" in start:
        typed = _line("from tick", tr("From tick"), shown := str(start.get("tick", "")))
        tooltip(tr("It starts where the entity is at the end of this tick. Left empty, it goes along with it."))
        table = table if typed == shown else table | {"from": with_keys(start, tick=typed and _number(typed))}
    if kind in ("arrow", "dimension"):
        row_label(tr("Offset"), _LABEL_WIDTH)
        moved, offset = vector_field("offset", table.get("offset", (0.0, 0.0, 0.0)))
        table = with_keys(table, offset=list(offset) if any(offset) else None) if moved else table
    return table if kind in INSET_KINDS else _draw_look(table)


def _line(name: str, label: str, shown: str) -> str:
    row_label(label, _LABEL_WIDTH)
    return text_field(f"##{name}", shown)


def _list(table: Table, key: str, label: str, values: list[Any], read: Callable[[str], Any]) -> Table:
    row_label(label, _LABEL_WIDTH)
    typed = list_field(f"##{key}", shown := list(map(str, values)))
    return table if typed == shown else with_keys(table, **{key: list(map(read, typed))})


def _number(typed: str) -> float | str:
    """What is no number stays text, which the annotation then refuses by name."""
    try:
        value = float(typed.replace("−", "-"))
    except ValueError:
        return typed
    return int(value) if value.is_integer() else value


def _draw_look(table: Table) -> Table:
    half = (imgui.get_content_region_avail().x - px(7)) / 2
    color, side = table.get("color", ""), table.get("side", "")
    names = {color: color, "": tr("Usual colour")} | dict(zip(COLORS, map(tr, _COLOR_NAMES), strict=True))
    color = choice("##colour", color, names, half)
    imgui.same_line()
    side = choice(
        "##side", side, {"": tr("Label anywhere")} | dict(zip(SIDES, map(tr, _SIDE_NAMES), strict=True)), half
    )
    imgui.dummy((0, px(3)))
    return with_keys(table, color=color, side=side)
