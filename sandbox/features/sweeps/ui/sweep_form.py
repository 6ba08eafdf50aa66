"""The options of a sweep, as fields."""

import math
from collections.abc import Sequence
from typing import Any, Final

from imgui_bundle import imgui

from sandbox.analysis.dimension_names import dimension_label
from sandbox.features.sweeps.inputs import SEED, VERSION, Input, inputs_of, owners, value_in
from sandbox.features.sweeps.plan import Plan, make_plan
from sandbox.features.sweeps.targets import parse_partial_vector
from sandbox.formats.saves.folders import dimension_name
from sandbox.scene import Scene, SceneError
from sandbox.scene.schema.sweep_keys import flat_inputs
from sandbox.scene.syntax.conditions import parse_number
from sandbox.text import language, number, phrase, tr
from sandbox.ui import widgets
from sandbox.ui.state.memo import Memo
from sandbox.ui.widgets.text_fields import text_field
from sandbox.ui.widgets.theme import px

_LISTED_OWNERS: Final = 200
_LABELS: Final = {
    "subject": phrase("Entity to follow"), "ticks": phrase("Ticks a run"), "until": phrase("End when"),
    "tolerance": phrase("Group within"), "group_by": phrase("Group by"),
    "pos": phrase("Target position"), "vel": phrase("Target velocity"),
}  # fmt: skip
_HINTS: Final = {"until": "vel.y < 0", "group_by": "pos.x, pos.z", "pos": "x, _, z", "vel": "x, y, z"}


def _typed(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_typed, value))
    return "_" if value is None or (isinstance(value, float) and math.isnan(value)) else str(value)


class Form:
    def __init__(self, scene: Scene) -> None:
        self.source: dict[str, Any] = scene.data.get("sweep", {})
        given = self.source | self.source.get("target", {})
        self.rows = [[name, _typed(values)] for name, values in flat_inputs(given.get("vary", {})).items()]
        self.texts = {key: _typed(given.get(key, "")) for key in ("runs", *_LABELS)}
        self.any_tick: bool = given.get("at") == "any"
        self._own_dimension = scene.dimension
        self.dimension = dimension_name(given.get("dimension", scene.dimension))  # The target's.
        self.is_picking = False  # The next click in the view sets the target.
        self.make_room = False  # Folds the rarer options once, since they would hide the results.
        self._checked = Memo[Plan | SceneError]()

    def table(self) -> dict[str, Any]:
        """As the scene's `sweep` key has it."""
        texts = {key: text.strip() for key, text in self.texts.items() if text.strip()}
        table: dict[str, Any] = {"vary": {row[0]: row[1] for row in self.rows}} if self.rows else {}
        table |= {key: texts[key] for key in ("subject", "until") if key in texts}
        for key in ("runs", "ticks", "tolerance"):
            if key in texts:
                value = parse_number(texts[key].replace(",", "") if key != "tolerance" else texts[key])
                table[key] = int(value) if value.is_integer() and value < 1e15 else value
        if "group_by" in texts:
            table["group_by"] = texts["group_by"].replace(",", " ").replace("，", " ").split()
        if target := {key: parse_partial_vector(texts[key]) for key in ("pos", "vel") if key in texts}:
            table["target"] = target | ({"at": "any"} if self.any_tick else {})
            table["target"] |= {} if self.dimension == self._own_dimension else {"dimension": self.dimension}
        return table | {key: self.source[key] for key in ("refine",) if key in self.source}

    def plan(self, scene: Scene) -> Plan | SceneError:
        key = scene, repr((self.rows, self.texts, self.any_tick, self.dimension)), language()
        return self._checked.get(key, lambda: self._check(scene))

    def _check(self, scene: Scene) -> Plan | SceneError:
        try:
            return make_plan(scene, self.table())
        except SceneError as error:
            return SceneError(error.problem, place=error.place, fix=error.fix)

    def draw(self, scene: Scene) -> None:
        plan = self.plan(scene)
        usual = {key: str(getattr(plan, key)) for key in ("subject", "ticks", "tolerance") if isinstance(plan, Plan)}
        for index, row in enumerate(self.rows[:]):
            self._draw_row(index, row)
        if imgui.button(f"{widgets.icon('plus')} {tr('Vary an input')}###vary"):
            imgui.open_popup("inputs")
        if imgui.begin_popup("inputs"):
            self._draw_inputs(scene)
            imgui.end_popup()
        _label(tr("Runs of each") if self.rows else tr("Seeds to try"))
        self._field("runs", str(plan.repeats) if isinstance(plan, Plan) else "")
        widgets.tooltip(tr("Runs for each combination of values, each with the next seed"))
        self._draw_target()
        if scene.setup.elsewhere:
            _label(tr("Target's dimension"))
            labels = {part.dimension: dimension_label(part.dimension) for part in scene.setup.dimensions}
            self.dimension = widgets.choice("##sweep dimension", self.dimension, labels, -1)
        if self.make_room:
            imgui.set_next_item_open(False)
            self.make_room = False
        if imgui.tree_node_ex(f"{tr('End and groups')}###more", imgui.TreeNodeFlags_.no_tree_push_on_open):
            for key in (key for key in _LABELS if key != "pos"):
                _label(tr(_LABELS[key]))
                self._field(key, tr("e.g. {example}", example=_HINTS[key]) if key in _HINTS else usual.get(key, ""))
            _, self.any_tick = imgui.checkbox(tr("Nearest in any tick, not at the end"), self.any_tick)

    def _draw_target(self) -> None:
        _label(tr(_LABELS["pos"]))
        self._field("pos", tr("e.g. {example}", example=_HINTS["pos"]), -imgui.get_frame_height() - px(4))
        imgui.same_line(0, px(2))
        if widgets.icon_button(widgets.icon("crosshairs"), tr("Click the target in the view"), active=self.is_picking):
            self.is_picking = not self.is_picking

    def aim_at(self, place: Sequence[float], dimension: str) -> None:
        self.dimension = dimension
        self.texts["pos"], self.is_picking = _typed([round(value, 3) for value in place]), False

    def _field(self, key: str, hint: str, width: float = -1) -> None:
        self.texts[key] = text_field(f"##sweep {key}", self.texts[key], width, hint)

    def _draw_row(self, index: int, row: list[str]) -> None:
        _label(row[0])
        row[1] = text_field(f"##values {index}", row[1], -imgui.get_frame_height() - px(4))
        widgets.tooltip(tr("values such as 1,2,5 or 1:9 or 0:1:0.25 or uniform(0,1) or normal(0,0.1)"))
        imgui.same_line(0, px(2))
        imgui.push_id(index)
        if widgets.icon_button(widgets.icon("xmark"), tr("Do not vary this")):
            self.rows.remove(row)
        imgui.pop_id()

    def _draw_inputs(self, scene: Scene) -> None:
        for varied in (SEED, VERSION):
            self._offer(scene, varied)
        imgui.separator()
        for owner, (table, row) in list(owners(scene).items())[:_LISTED_OWNERS]:
            action = scene.setup.actions[row] if owner.startswith("actions[") and table == "actions" else None
            if imgui.begin_menu(f"{owner}  {action.do} @ {action.tick}" if action else owner):
                inputs = inputs_of(scene, owner, table, row)
                for varied in sorted(inputs, key=lambda found: value_in(scene, found) is None):
                    self._offer(scene, varied)
                imgui.end_menu()

    def _offer(self, scene: Scene, varied: Input) -> None:
        value, is_free = value_in(scene, varied), all(name != varied.name for name, _ in self.rows)
        if imgui.menu_item(varied.name, "" if value is None else str(value), False, is_free)[0]:
            if not self.rows:  # The count was meant for seeds alone, and would now multiply the values.
                self.texts["runs"] = ""
            self.rows.append([varied.name, _suggestion(varied, value)])


def _suggestion(varied: Input, value: int | float | str | None) -> str:
    if isinstance(value, str):
        return "1.20:1.21.11"
    centre = value or 0
    if varied.kind == "whole":
        low = centre - 2 if varied.axis is not None else max(centre - 5, min(centre, 1), 0)
        return "0:999" if varied == SEED else f"{low}:{centre + (2 if varied.axis is not None else 5)}"
    reach = 2.0 if varied.key in ("yaw", "pitch") else 0.1
    low = centre - reach if centre or varied.axis is not None or reach > 1 else 0.0
    return f"{number(low)}:{number(centre + reach)}:{number(reach / 10)}".replace("−", "-")


def _label(text: str) -> None:
    widgets.row_label(text, 132, widgets.theme.TEXT)
