"""In the inspector: whether a block is powered at this step, and from where."""

from imgui_bundle import imgui

from sandbox.analysis.marks import ArrowMark
from sandbox.features.redstone.why.feeds import Port, power_into, takes_power
from sandbox.features.redstone.why.reasons import named
from sandbox.features.redstone.why.wiring import Wiring, level_of
from sandbox.physics.core.geometry import Cell, cell_centre
from sandbox.physics.redstone.circuit.site import Site
from sandbox.text import point, tr
from sandbox.ui.feature import Feature
from sandbox.ui.state import ViewerState
from sandbox.ui.state.memo import Memo
from sandbox.ui.viewport.moment import Moment
from sandbox.ui.widgets import heading, note, text, theme

Power = list[tuple[int, Site, Port]]


class PowerReadout(Feature):
    order = 39

    def __init__(self, state: ViewerState) -> None:
        super().__init__(state)
        self._known = Memo[tuple[Site, Power]]()

    def _power_at(self, cell: Cell) -> tuple[Site, Power]:
        view = self.navigator.view

        def find() -> tuple[Site, Power]:
            site = Wiring(level_of(view)).site(cell)
            sources = {found[1].cell: found for found in reversed(power_into(site))}
            return site, list(reversed(sources.values()))

        return self._known.get((view, cell), find)

    def draw_inspector(self, subject: str | Cell) -> None:
        if isinstance(subject, str) or not self.navigator.view.rules.redstone:
            return
        site, power = self._power_at(subject)
        if not (takes_power(site.state) or (power and site.behaviour.conducts)):
            return
        heading(tr("Redstone power"))
        if not power:
            note(tr("Not powered"))
        for level, source, (giver, _) in power:
            sentence = tr("{level} from the {source}", level=level, source=named(source))
            if giver is not source:
                sentence = tr("{power}, through {cell}", power=sentence, cell=point(giver.cell))
            if giver not in site.neighbours() and site.behaviour.dust_level < 0:
                sentence = tr("{power}, by quasi-connectivity", power=sentence)
            text(sentence, theme.CHANGED, wrap=True)
            if imgui.is_item_clicked():
                self.navigator.select(source.cell)

    def decorate(self, moment: Moment) -> Moment:
        cell = self.navigator.selection
        if not isinstance(cell, tuple) or self.shell.tool or not moment.view.rules.redstone:
            return moment
        site, power = self._power_at(cell)
        shown = power if takes_power(site.state) else []
        return moment.adding(ArrowMark(cell_centre(source.cell), cell_centre(cell), "hit") for _, source, _ in shown)
