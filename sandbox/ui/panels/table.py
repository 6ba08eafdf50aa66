"""The selected entity's numbers, a row for each tick, to copy or export."""

import codecs
from pathlib import Path

from imgui_bundle import imgui

from sandbox.analysis.history import Track
from sandbox.analysis.tick_table import column_names, table_text
from sandbox.analysis.timeline import Cursor
from sandbox.files.writing import replacing
from sandbox.text import exact, number, tr
from sandbox.ui.dialogs.file_chooser import choose_file
from sandbox.ui.feature import StateUser
from sandbox.ui.panels.plot import fields_of, selected_track
from sandbox.ui.state import ViewerState
from sandbox.ui.state.jobs import Steps
from sandbox.ui.widgets import begin_dropdown, font, icon, in_sight, note, text, theme, tooltip
from sandbox.ui.widgets.number_fields import exact_on_demand
from sandbox.ui.widgets.theme import px

LISTED_TICKS = 50_000  # On each side of the cursor.


def export_csv(state: ViewerState) -> None:
    """Every number of every entity, for the whole run."""
    timeline, length = state.session.timeline, state.session.length

    def write(path: Path) -> Steps[None]:
        yield from timeline.reaching(length)
        tracks = timeline.history.tracks
        # The mark at the start tells Excel that it is UTF-8.
        with replacing(path) as file:
            file.write(codecs.BOM_UTF8)
            for done, lines in enumerate(table_text(tracks, column_names(tracks), range(length + 1))):
                file.write(lines.encode("utf-8"))
                yield done / (length + 1)
        state.messages.info(tr("Wrote {file}.", file=path))

    name = f"{state.session.scene.path.stem if state.session.scene.path else 'run'}.csv"
    choose_file(state, tr("Export CSV"), [".csv"], lambda path: state.shell.start(tr("Export CSV"), write(path)), name)


class TablePanel(StateUser):
    def __init__(self, state: ViewerState) -> None:
        super().__init__(state)
        self._scrolled_to = -1

    def draw(self) -> None:
        state, track = self.state, selected_track(self.state)
        if track is None:
            note(tr("Select an entity to list its numbers."))
            return
        fields = self._choose_fields(track)
        names = [name for name in track.names if name.partition(".")[0] in fields]
        imgui.same_line()
        _, full = imgui.checkbox(tr("All digits"), state.settings.get("table.exact", False))
        state.settings.set("table.exact", full)
        imgui.same_line()
        if imgui.button(f"{icon('copy')}  {tr('Copy')}"):
            ticks = range(track.first_tick, track.last_tick + 1)
            imgui.set_clipboard_text("".join(table_text({str(self.navigator.watched): track}, names, ticks, "\t")))
        tooltip(tr("These columns at full precision, to paste into a spreadsheet"))
        imgui.same_line()
        if imgui.button(f"{icon('file-csv')}  {tr('Export CSV…')}"):
            export_csv(state)
        tooltip(tr("Every number of every entity, at full precision"))
        with font("mono"):
            self._draw_table(track, names, full)

    def _choose_fields(self, track: Track) -> list[str]:
        chosen = self.state.settings.get("table.fields", ["pos", "vel", "on_ground"])
        if begin_dropdown("##columns", tr("Columns"), px(110)):
            for field, label in fields_of(track).items():
                if imgui.checkbox(label, field in chosen)[0]:
                    chosen = [other for other in chosen if other != field] if field in chosen else [*chosen, field]
                    self.state.settings.set("table.fields", chosen)
            imgui.end_combo()
        return chosen

    def _draw_table(self, track: Track, names: list[str], full: bool) -> None:
        flags = imgui.TableFlags_.scroll_x | imgui.TableFlags_.scroll_y | imgui.TableFlags_.row_bg
        if not imgui.begin_table("ticks", len(names) + 1, flags | imgui.TableFlags_.no_saved_settings):
            return
        imgui.table_setup_scroll_freeze(1, 1)
        for name in ["tick", *names]:
            digits = 7 if name == "tick" else max(len(name), 22 if full else 11)
            imgui.table_setup_column(name, imgui.TableColumnFlags_.width_fixed, imgui.calc_text_size("0" * digits).x)
        imgui.table_headers_row()
        here = self.navigator.cursor.tick
        ticks = range(max(track.first_tick, here - LISTED_TICKS), min(track.last_tick, here + LISTED_TICKS) + 1)
        height = imgui.get_font_size() + 2 * imgui.get_style().cell_padding.y
        if here != self._scrolled_to:
            row, room = (here - ticks.start) * height, imgui.get_window_height()
            imgui.set_scroll_y(max(min(max(imgui.get_scroll_y(), row + 4 * height - room), row - height), 0))
            self._scrolled_to = here
        for tick in (ticks[index] for index in in_sight(len(ticks), height)):
            self._draw_row(track, names, tick, full)
        imgui.end_table()

    def _draw_row(self, track: Track, names: list[str], tick: int, full: bool) -> None:
        imgui.table_next_row()
        imgui.table_next_column()
        flags = imgui.SelectableFlags_.span_all_columns | imgui.SelectableFlags_.allow_overlap
        if imgui.selectable(str(tick), tick == self.navigator.cursor.tick, flags)[0]:
            self.navigator.go_to(Cursor(tick))
        row, previous = track.row(tick), track.row(max(tick - 1, track.first_tick))
        for name in names:
            imgui.table_next_column()
            value = row[name]
            shown = "–" if value != value else exact(value) if full else number(value).replace("−", "-")
            text(
                shown, theme.MUTED if exact(value) == exact(previous[name]) and tick > track.first_tick else theme.TEXT
            )
            exact_on_demand(value, f"{tick} {name}")
