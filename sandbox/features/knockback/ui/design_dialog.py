"""Settings for a wanted distance and height, or for a wanted feel in duels."""

from dataclasses import replace
from typing import Final

from imgui_bundle import imgui

from sandbox.features.knockback.design import Wish, design
from sandbox.features.knockback.duels.duel_words import feel_sentence
from sandbox.features.knockback.duels.study import fight_pool
from sandbox.features.knockback.duels.tuning import Feel, tune
from sandbox.features.knockback.scenario import Scenario, run_scenario
from sandbox.features.knockback.ui.bench import Bench
from sandbox.features.knockback.ui.controls import slider
from sandbox.files.errors import SceneError
from sandbox.physics.state.knockback_profile import VANILLA
from sandbox.text import phrase, tr
from sandbox.ui.dialogs.prompts import progress
from sandbox.ui.feature import Dialog
from sandbox.ui.state import ViewerState
from sandbox.ui.state.jobs import NO_JOB, Steps, in_thread
from sandbox.ui.widgets import button_row, error_text, note, segmented

_WISHES: Final = [
    (phrase("Distance of a plain hit"), 6.0),
    (phrase("Height of a plain hit"), 3.0),
    (phrase("Distance of a sprint hit"), 10.0),
    (phrase("Height of a sprint hit"), 3.0),
]


def show_design(state: ViewerState, bench: Bench) -> None:
    dialog = _Design(state, bench)
    state.shell.show(Dialog(tr("Design a profile"), dialog.draw, on_cancel=dialog.stop))


class _Design:
    def __init__(self, state: ViewerState, bench: Bench) -> None:
        self.state, self.entry, self.match = state, bench.selected, bench.match(bench.selected)
        self.base = base = self.entry.profile or VANILLA
        steady = replace(base, jitter_horizontal=0.0, jitter_vertical=0.0)
        outcomes = [run_scenario(Scenario(version=self.match.version, sprint=each), steady) for each in (False, True)]
        present = [round(value, 3) for outcome in outcomes for value in (outcome.distance, outcome.peak)]
        self.lengths = present[: 4 if base.sprint_adds_level and not base.base_level else 2]
        found = bench.studies.get(self.match)
        self.combo = round(found.summary.mean_combo.value, 1) if found else 2.5
        self.share = round(100 * found.summary.trade_share.value) if found else 55
        self.goal = "trade_share" if bench.is_duel else "lengths"
        self.problem: SceneError | None = None
        self.job = NO_JOB
        self.is_done = False

    def stop(self) -> None:
        self.job.cancel()

    def draw(self) -> bool:
        goals = {
            "lengths": tr("Distance and height"),
            "combo": tr("Combo length"),
            "trade_share": tr("Share of trades"),
        }
        self.goal = segmented("goal", self.goal, goals)
        if self.goal == "lengths":
            note(
                tr(
                    "In blocks, for a standing victim. The result replaces the settings of {name}.",
                    name=self.entry.name,
                )
            )
            for index, (label, longest) in enumerate(_WISHES[: len(self.lengths)]):
                self.lengths[index] = slider(tr(label), self.lengths[index], (0.0, longest), limits=(0.0, 100.0))
        else:
            note(
                tr(
                    "Bots fight about a thousand duels to find it. It changes the lift and push of {name}.",
                    name=self.entry.name,
                )
            )
        if self.goal == "combo":
            self.combo = slider(tr("Mean combo"), self.combo, (1.0, 6.0), limits=(1.0, 100.0))
        if self.goal == "trade_share":
            self.share = int(slider(tr("Trades, percent"), self.share, (0, 100)))
        if self.job.running:
            imgui.spacing()
            progress(self.job)
        error_text(self.problem)
        clicked = button_row([tr("Find the settings"), tr("Cancel")], enabled=not self.job.running)
        if clicked == tr("Cancel"):
            self.stop()
        elif clicked:
            self.job = self.state.shell.start(tr("Fighting"), self._steps(), quiet=True)
        return self.is_done or clicked == tr("Cancel")

    def _steps(self) -> Steps[None]:
        self.problem = None
        try:
            if self.goal == "lengths":
                self.entry.profile = design(Wish(*self.lengths), self.base, self.match.version).profile
            else:
                feel = Feel(combo=self.combo) if self.goal == "combo" else Feel(trade_share=self.share / 100)
                with fight_pool() as pool:
                    self.entry.profile, summary = yield from in_thread(
                        lambda report: tune(feel, self.match, pool, report)
                    )
                self.state.messages.info(feel_sentence(summary))
            self.is_done = True
        except SceneError as error:
            self.problem = error
