"""The lab in the viewer. Its scenario is the open scene, so playback and every panel work on it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Final

from imgui_bundle import imgui

from sandbox.analysis.timeline import Cursor
from sandbox.features.knockback.ui.bench import Bench
from sandbox.features.knockback.ui.duel.fight_tool import FightTool
from sandbox.features.knockback.ui.duel.figures_panel import FiguresPanel
from sandbox.features.knockback.ui.kept_profiles import restore_profiles, saved_profiles
from sandbox.features.knockback.ui.results_panel import ResultsPanel
from sandbox.features.knockback.ui.scenario_panel import draw_scenario
from sandbox.features.knockback.ui.server_dialogs import open_dropped
from sandbox.features.knockback.ui.settings_panel import draw_settings
from sandbox.features.knockback.ui.staging import Staging
from sandbox.text import tr
from sandbox.ui.feature import Command, Feature, Panel
from sandbox.ui.state import ViewerState
from sandbox.ui.viewport.moment import Moment
from sandbox.ui.widgets import icon, note, primary_button

SETTINGS, SCENARIO, RESULTS = PANELS = ("knockback", "knockback_scenario", "knockback_results")
_SAVED: Final = "knockback.profiles"


class KnockbackLab(Feature):
    order = 60

    def __init__(self, state: ViewerState) -> None:
        super().__init__(state)
        self.bench = Bench()
        restore_profiles(self.bench, state.settings.get(_SAVED, list[Any]()))
        self._saved = saved_profiles(self.bench)
        self.results = ResultsPanel(state, self.bench)
        self.figures = FiguresPanel(state, self.bench)
        self.staging = Staging(state, self.bench)
        self.fight_tool = FightTool(state, self.bench, self.staging.keep_for_replay)
        self._dragging = False

    @property
    def is_live(self) -> bool:
        """Whether the open scene is the lab's, as the lab left it, with a panel of the lab open."""
        document = self.session.document
        is_open = any(self.shell.open_panels.get(name) for name in PANELS)
        return is_open and document is self.staging.document and not document.dirty and document.path is None

    def commands(self) -> Iterable[Command]:
        tip = tr("Tune, compare and identify PvP knockback.")
        toggle = self.shut if self.is_live else self.open
        yield Command(
            tr("Knockback lab"), toggle, "tools", "Ctrl+Shift+K", icon("hand-fist"), checked=self.is_live, tip=tip
        )

    def panels(self) -> Iterable[Panel]:
        yield Panel(SETTINGS, tr("Knockback lab"), self._draw_settings, "right")
        yield Panel(SCENARIO, tr("Scenario"), lambda: draw_scenario(self.bench, self.debug, self.fight), "left")
        yield Panel(RESULTS, tr("Hits"), self._draw_results, "lower_right")

    def _draw_settings(self) -> None:
        if not self.is_live:
            note(tr("The view shows another scene."))
            if primary_button(tr("Show the scenario"), width=-1):
                self.open()
        draw_settings(self.state, self.bench)

    def _draw_results(self) -> None:
        (self.figures if self.bench.is_duel else self.results).draw()

    def open(self) -> None:
        scene, bench = self.session.scene, self.bench
        own = scene.setup.knockback
        if own and self.session.document is not self.staging.document and not bench.is_full:
            known = next((entry for entry in bench.entries if entry.profile == own), None)
            bench.selected = known or bench.add(scene.path.stem if scene.path else tr("scene"), own)
        self.staging.open(lambda: self.shell.show_panel(*PANELS[::-1]))

    def shut(self) -> None:
        for name in PANELS:
            self.shell.hide_panel(name)

    def fight(self) -> None:
        def begin() -> None:
            self.shell.show_panel(*PANELS[::-1])
            self.shell.set_tool(self.fight_tool)

        self.shell.set_tool(None)
        self.staging.open(begin)

    def debug(self) -> None:
        self.shell.set_tool(None)
        now = self.navigator.cursor.tick

        def at_the_hit() -> None:
            tick, victim = self.staging.chosen_hit(now)
            self.shut()
            self.shell.show_panel("steps")
            self.navigator.select(victim)
            self.session.timeline.reach(tick)
            hits = self.session.timeline.trace(tick).find("knockback")
            self.navigator.go_to(Cursor(tick, hits[0].path if hits else ()), reveal=True)

        self.staging.open(at_the_hit)

    def draw(self) -> None:
        self._dragging = imgui.is_any_item_active()
        if self.is_live and self.staging.is_stale and self.shell.tool is not self.fight_tool:
            self.shell.request_frames()

    def update(self, seconds: float) -> None:
        if self.shell.tool is self.fight_tool and not (self.is_live and self.bench.is_duel):
            self.shell.set_tool(None)
        is_fighting = self.shell.tool is self.fight_tool
        if self.is_live and not (self._dragging or is_fighting) and self.staging.is_stale:
            self.staging.renew()
        is_shown = bool(self.shell.open_panels.get(RESULTS)) or self.is_live
        if is_shown and not self.bench.is_duel:
            self.results.keep_sampling(paused=self._dragging)
        # The user's own fight needs the cores more.
        self.figures.keep_fighting(
            paused=not (is_shown and self.bench.is_duel)
            or self.fight_tool.captures_mouse
            or (self._dragging and self.staging.is_stale)
        )

    def poll(self) -> None:
        if (profiles := saved_profiles(self.bench)) != self._saved:
            self._saved = profiles
            self.state.settings.set(_SAVED, profiles)

    def close(self) -> None:
        self.poll()
        self.figures.keep_fighting(paused=True)

    def scene_opened(self) -> None:
        """The lab's panels would hide those that another scene needs. Its own scene opens them again."""
        self.shut()

    def scene_edited(self) -> None:
        self.staging.follow_version()

    def decorate(self, moment: Moment) -> Moment:
        if not self.is_live:
            return moment
        if self.shell.tool is self.fight_tool:
            return self.fight_tool.first_person(moment)
        return self.staging.decorate(moment, self.results.marks())

    def drop(self, path: Path) -> bool:
        if not open_dropped(self.state, self.bench, path):
            return False
        if self.session.document.dirty:
            self.shell.show_panel(SETTINGS)
        elif not self.is_live:
            self.open()
        return True
