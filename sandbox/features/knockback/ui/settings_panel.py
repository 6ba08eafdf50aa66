"""The profiles side by side, and the sliders of the selected one."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, Final

from imgui_bundle import imgui

from sandbox.features.knockback.duels.duel_words import figure_of, spelled
from sandbox.features.knockback.files.folding import in_force
from sandbox.features.knockback.fitting.findings import SHAPE_NAMES
from sandbox.features.knockback.setting_names import GROUPS, SETTINGS, SIX
from sandbox.features.knockback.tables import outcome_cells
from sandbox.features.knockback.ui.bench import Bench, Entry, no_room
from sandbox.features.knockback.ui.controls import slider
from sandbox.features.knockback.ui.design_dialog import show_design
from sandbox.features.knockback.ui.export_dialog import show_export
from sandbox.features.knockback.ui.fit_dialog import choose_hits
from sandbox.features.knockback.ui.server_dialogs import choose_server_file
from sandbox.physics.core.rules import rules_for
from sandbox.physics.state.knockback_profile import PRESETS, VANILLA, KnockbackProfile
from sandbox.text import tr
from sandbox.ui.state import ViewerState
from sandbox.ui.widgets import choice, colors, icon, icon_button, note, shortened, text, theme, tooltip
from sandbox.ui.widgets.cells import cell
from sandbox.ui.widgets.theme import px

_FRICTION_LIMITS: Final = (0.001, 1e6)
_LIMITS: Final = (-100.0, 100.0)


def draw_settings(state: ViewerState, bench: Bench) -> None:
    _draw_jobs(state, bench)
    _draw_profiles(bench)
    _draw_buttons(bench)
    entry = bench.selected
    shown = entry.profile or VANILLA
    changes = _six_settings(shown, bench.scenario.sprint or bench.is_duel)
    for title, group in GROUPS.items():
        in_use = sum(getattr(shown, name) != getattr(VANILLA, name) for name in group)
        with colors(header=theme.CLEAR):
            is_open = imgui.collapsing_header(f"{tr(title)}{f'  ({in_use})' * bool(in_use)}###{tr(title)}")
        if is_open:
            changes |= _group(replace(shown, **changes), group)
    if (changed := replace(shown, **changes)) != shown:
        entry.profile = changed
    for remark in entry.remarks:
        text(remark, theme.WARNING, wrap=True)
    if rules_for(version := bench.scenario.version).knockback_in_two_pushes:
        note(
            tr("These knockback settings use the formula of 1.8.9, not that of {version}.", version=version)
            if entry.profile
            else tr("This is the rule of {version}. Moving a slider switches to the formula of 1.8.9.", version=version)
        )


def _six_settings(profile: KnockbackProfile, sprinting: bool) -> dict[str, Any]:
    """Where sprint hits have extras of their own, the sliders hold those that the scenario uses."""
    changes = {}
    for key, setting in SIX.items():
        if sprinting and getattr(profile, own := f"wtap_{key}", None) is not None:
            tip = tr("Sprint hits have extras of their own here. To set the others, show a set hit with no sprint.")
            changes[own] = slider(own.replace("_", "-"), getattr(profile, own), setting.span, tip, _LIMITS)
        else:
            changes[key] = _slider(key, getattr(profile, key))
    return changes


def _slider(name: str, value: float) -> float:
    setting = SETTINGS[name]
    limits = (
        _FRICTION_LIMITS if name.startswith("friction") else (0, 100) if isinstance(setting.span[0], int) else _LIMITS
    )
    return slider(setting.title(), value, setting.span, f"{setting.explanation()}\n{name}", limits)


def _group(profile: KnockbackProfile, names: Iterable[str]) -> dict[str, Any]:
    """A setting that may be None has a box that switches it on, at a value that changes little."""
    changes: dict[str, Any] = {}
    for name in names:
        value, setting = getattr(profile, name), SETTINGS[name]
        imgui.push_id(name)
        if isinstance(value, bool):
            changes[name] = imgui.checkbox(setting.title(), value)[1]
            tooltip(setting.explanation())
        elif getattr(VANILLA, name) is not None:
            changes[name] = _slider(name, value)
        else:
            is_on = imgui.checkbox(f"{setting.title() * (value is None)}###use {name}", value is not None)[1]
            if value is not None:
                imgui.same_line(0, px(4))
                value = _slider(name, value)
            first = min(max(in_force(profile, name), setting.span[0]), setting.span[1])
            changes[name] = None if not is_on else first if value is None else value
        imgui.pop_id()
    if "jitter_vertical" in changes:
        shapes = {shape: tr(name) for shape, name in SHAPE_NAMES.items()}
        changes["jitter_shape"] = choice("##jitter shape", profile.jitter_shape, shapes, -1)
    return changes


def _draw_profiles(bench: Bench) -> None:
    if not imgui.begin_table("profiles", 4, imgui.TableFlags_.sizing_fixed_fit):
        return
    imgui.table_setup_column("", imgui.TableColumnFlags_.width_stretch)
    of_duels, of_hits = (tr("Combo"), tr("Trades"), tr("In the air")), (tr("Distance"), tr("Peak"), tr("Flight ticks"))
    for title in (tr("Profile"), *(of_duels if bench.is_duel else of_hits)):
        cell(title, theme.MUTED, size=theme.SMALL_FONT_SIZE)
    for entry in bench.entries:
        imgui.table_next_column()
        label = shortened(f"{icon('circle')}  {entry.label}", imgui.get_content_region_avail().x)
        with colors(text=entry.color):
            flags = imgui.SelectableFlags_.span_all_columns
            if imgui.selectable(f"{label}###{entry.name}", entry is bench.selected, flags)[0]:
                bench.selected = entry
        tooltip(entry.label)
        for figure in _figures(bench, entry):
            cell(figure, face="mono")
    imgui.end_table()


def _figures(bench: Bench, entry: Entry) -> list[str]:
    if not bench.is_duel:
        distance, _, peak, flight = outcome_cells(bench.outcome(entry), 3)
        return [distance, peak, flight]
    found = bench.studies.get(bench.match(entry))
    names = ("mean_combo", "trade_share", "air_share")
    return [spelled(name, figure_of(found, name), interval=False) if found else "…" for name in names]


def _draw_jobs(state: ViewerState, bench: Bench) -> None:
    jobs: list[tuple[str, str, str, Callable[[], None]]] = [
        ("folder-open", tr("Open"), tr("Read a server's file…"), lambda: choose_server_file(state, bench)),
        ("chart-line", tr("Fit"), tr("Fit observed hits…"), lambda: choose_hits(state, bench)),
        (
            "bullseye",
            tr("Design"),
            tr("Design for a distance, a combo length or a share of trades…"),
            lambda: show_design(state, bench),
        ),
        ("floppy-disk", tr("Export"), tr("Write to a server's file…"), lambda: show_export(state, bench.selected)),
    ]
    width = (imgui.get_content_region_avail().x - px(3) * (len(jobs) - 1)) / len(jobs)
    for index, (glyph, label, tip, start) in enumerate(jobs):
        if index:
            imgui.same_line(0, px(3))
        if imgui.button(f"{icon(glyph)} {label}###{tip}", (width, 0)):
            start()
        tooltip(tip)


def _draw_buttons(bench: Bench) -> None:
    entry, has_room = bench.selected, not bench.is_full

    def button(name: str, label: str, enabled: bool) -> bool:
        imgui.same_line(0, px(1))
        return icon_button(icon(name), label, enabled=enabled)

    if icon_button(icon("plus"), tr("Add a preset") if has_room else no_room(), enabled=has_room):
        imgui.open_popup("presets")
    if button("clone", tr("Copy this profile"), has_room):
        bench.add(entry.name, entry.profile)
    if button("rotate-left", tr("Undo all changes to this profile"), entry.profile != entry.original):
        entry.profile = entry.original
    if button("trash", tr("Remove this profile"), len(bench.entries) > 1):
        bench.remove(entry)
    if entry.remarks:  # They stand in full below the sliders, which may be out of sight.
        imgui.same_line()
        text(icon("triangle-exclamation"), theme.WARNING)
        tooltip("\n".join(entry.remarks))
    if imgui.begin_popup("presets"):
        for name, profile in PRESETS.items():
            if imgui.menu_item(name, "", False, not bench.is_full)[0]:
                bench.add(name, profile)
        imgui.end_popup()
