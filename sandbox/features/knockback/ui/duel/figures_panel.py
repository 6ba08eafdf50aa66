"""What many fights say of each profile. They are fought in other processes, while the window goes on."""

from typing import Final

from imgui_bundle import imgui

from sandbox.features.knockback.duels import duel_words
from sandbox.features.knockback.duels.match import Match
from sandbox.features.knockback.duels.study import Report, Study, fight_pool, study
from sandbox.features.knockback.ui.bench import Bench
from sandbox.text import tr
from sandbox.ui.state import ViewerState
from sandbox.ui.state.jobs import NO_JOB, Steps, in_thread
from sandbox.ui.widgets import colors, font, note, theme, tooltip
from sandbox.ui.widgets.cells import cell
from sandbox.ui.widgets.theme import px

FIGHTS = 200
_MOST_KEPT: Final = 64


class FiguresPanel:
    def __init__(self, state: ViewerState, bench: Bench) -> None:
        self.state, self.bench = state, bench
        self._job = NO_JOB
        self._fighting: Match | None = None

    def keep_fighting(self, paused: bool) -> None:
        """The selected profile first. A match that has failed is not tried again until another has been."""
        bench = self.bench
        matches = (bench.match(entry) for entry in (bench.selected, *bench.entries))
        wanted = None if paused else next((match for match in matches if match not in bench.studies), None)
        if wanted == self._fighting:
            return
        self._job.cancel()
        self._fighting, self._job = wanted, NO_JOB
        if wanted:
            self._job = self.state.shell.start(tr("Fighting"), self._steps(wanted), quiet=True)

    def _steps(self, match: Match) -> Steps[None]:
        with fight_pool() as pool:

            def work(report: Report) -> Study:
                return study([match], FIGHTS, 0, pool, report)[0]

            found = yield from in_thread(work)
        self.bench.studies = dict(list(self.bench.studies.items())[-_MOST_KEPT:]) | {match: found}

    def draw(self) -> None:
        found = self.bench.studies.get(self.bench.match(self.bench.selected))
        with font("regular", theme.SMALL_FONT_SIZE):
            note(tr("The bots are a model of people, not a fact of the game."))
            tooltip(tr(duel_words.MODEL_NOTE))
            if found:
                self._draw_figures(found)
            else:
                imgui.progress_bar(self._job.progress or 0.0, (-1, 0), tr("Fighting"))

    def _draw_figures(self, found: Study) -> None:
        imgui.push_style_var(imgui.StyleVar_.cell_padding, imgui.ImVec2(px(4), px(1)))
        if imgui.begin_table("figures", 2, imgui.TableFlags_.sizing_stretch_prop):
            for name, (label, meaning, _) in duel_words.FIGURES.items():
                cell(tr(label), theme.MUTED)
                tooltip(tr(meaning))
                cell(duel_words.spelled(name, duel_words.figure_of(found, name)))
            for length, share in duel_words.combo_shares(found.summary):
                cell(tr("Combos of {length}", length=length), theme.MUTED)
                imgui.table_next_column()
                with colors(plot_histogram=theme.faded(self.bench.selected.color, 0.45)):
                    imgui.progress_bar(share, (-1, imgui.get_text_line_height()), f"{share:.0%}")
            imgui.end_table()
        imgui.pop_style_var()
        note(tr("From {fights} fights, with 95% intervals.", fights=found.summary.fights))
