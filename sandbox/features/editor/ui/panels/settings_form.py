"""The form for a scene's own keys."""

import re
from typing import Any

from imgui_bundle import imgui

from sandbox.analysis.dimension_names import dimension_label
from sandbox.features.editor.ui.editing import Editing
from sandbox.features.editor.ui.form_fields import labelled
from sandbox.files.limits import MAX_TICKS
from sandbox.physics.core.dimensions import VANILLA_DIMENSIONS
from sandbox.scene.edits.rows import without_keys, written_number
from sandbox.text import language, tr
from sandbox.ui.widgets import choice
from sandbox.ui.widgets.number_fields import number_field, whole_field
from sandbox.ui.widgets.text_fields import text_field


def _language_of(words: str) -> str:
    return "zh" if re.search("[\u4e00-\u9fff]", words) else "en"


def _reworded(old: str | dict[str, str], typed: str) -> str | dict[str, str]:
    """Text typed in the viewer's language, over text in the other, is taken for a translation."""
    if isinstance(old, dict):
        return old | {language(): typed}
    is_translation = old and typed and _language_of(old) != _language_of(typed) == language()
    return {_language_of(old): old, language(): typed} if is_translation else typed


def draw_settings(editing: Editing) -> None:
    scene = editing.session.scene

    def store(key: str, value: Any, default: Any = None) -> None:
        data = without_keys(scene.data, key) if value == default else scene.data | {key: value}
        editing.apply(tr("Change the scene's settings"), lambda _: data)

    for key, label, shown in [("title", tr("Title"), scene.title), ("about", tr("Description"), scene.about)]:
        if (typed := text_field(labelled(label, key), shown)) != shown:
            store(key, _reworded(scene.data.get(key, ""), typed), "")
    changed, ticks = whole_field(labelled(tr("Length in ticks"), "ticks"), scene.ticks, 0, MAX_TICKS, -1)
    if changed:
        store("ticks", ticks)
    if editing.session.dimension == scene.dimension:
        own = scene.dimension if "dimension" in scene.data or scene.setup.bounded else ""
        names = {"": tr("Endless Overworld")} | {
            name: dimension_label(name) for name in (*VANILLA_DIMENSIONS, scene.dimension)
        }
        tip = tr("Where everything is that names no dimension of its own.")
        if (chosen := choice(labelled(tr("Dimension"), "dimension", tip), own, names, -1)) != own:
            store("dimension", chosen, "")
    tip = tr("Each player keeps the chunks this near ticking. With 0, players load none.")
    distance = scene.setup.simulation_distance or 0
    changed, wanted = whole_field(labelled(tr("Simulation distance"), "simulation_distance", tip), distance, 0, 32, -1)
    if changed:
        store("simulation_distance", wanted and max(wanted, 2), 0)
    # As text, because a seed has more digits than a double.
    seed = text_field(labelled(tr("Seed"), "seed"), str(scene.setup.seed)).strip()
    if not re.fullmatch(r"[+-]?\d{1,30}", seed):
        editing.state.messages.error(tr("A seed is a whole number."))
    elif int(seed) != scene.setup.seed:
        store("seed", int(seed), 0)
    tip = tr("When this is off, blocks ignore neighbours, power and time.")
    changed, updates = imgui.checkbox(labelled(tr("Block updates"), "block_updates", tip), scene.setup.block_updates)
    if changed:
        store("block_updates", updates, True)
    tip = tr("The largest error that an expectation allows. 0 means equal to the last bit.")
    changed, tolerance = number_field(labelled(tr("Tolerance"), "tolerance", tip), scene.tolerance, -1)
    if changed:
        store("tolerance", written_number(tolerance), 0)
