"""Pinning states as expectations, and finding out which of the scene's expectations hold."""

from sandbox.analysis.checks import Difference, has_expectations, verdicts
from sandbox.analysis.simulation import Simulation
from sandbox.analysis.timeline import Cursor
from sandbox.features.editor.ui.editing import Editing
from sandbox.physics.core.geometry import Cell
from sandbox.scene import Scene
from sandbox.scene.edits.pins import pin_state
from sandbox.scene.edits.rows import lasting_until, with_row
from sandbox.scene.schema.expectations import EntityExpectation, Expectation
from sandbox.text import language, tr
from sandbox.ui.feature import StateUser
from sandbox.ui.state.jobs import NO_JOB, Steps
from sandbox.ui.widgets import theme, tooltip
from sandbox.ui.widgets.lane import Lane, Shape
from sandbox.ui.widgets.theme import px


def subject_of(row: Expectation) -> str | Cell:
    return row.id if isinstance(row, EntityExpectation) else row.cell


class Expectations(StateUser):
    def __init__(self, editing: Editing) -> None:
        super().__init__(editing.state)
        self.editing = editing
        self.unexpected: Difference | None = None  # The first change of a block that no row expects.
        self._checked: object = None
        self._problems: dict[int, list[str]] = {}
        self._job = NO_JOB

    @property
    def problems(self) -> dict[int, list[str]]:
        """By the index of each row that has been checked so far, with none for one that passes."""
        scene = self.session.shown
        if self._checked != (scene, language()):
            self._checked, self._problems, self.unexpected = (scene, language()), {}, None
            self._job.cancel()
            if has_expectations(scene):
                self._job = self.shell.start(tr("Expectations"), self._check(scene), quiet=True, at_once=0.01)
        return self._problems

    def pin(self, subject: str | Cell | None, tick: int) -> None:
        """With no subject, every entity that the scene defines."""
        state = self.state
        world = self.session.timeline.world_at(tick)
        subjects = [subject] if subject else list(world.entities)
        subjects = [each for each in subjects if isinstance(each, tuple) or each in self.session.shown.kinds]
        if not subjects:
            state.messages.info(tr("Select a block, or an entity that the scene defines."))
        elif self.editing.apply(tr("Pin an expectation"), lambda scene: pin_state(scene, world, subjects)):
            view = self.session.timeline.view(Cursor(tick)).seen_from(self.session.dimension)
            names = [each if isinstance(each, str) else view.blocks.at(each).name for each in subjects]
            listed = ", ".join(names[:3]) + ", …" * (len(names) > 3)
            state.messages.info(tr("Pinned {names} at the end of tick {tick}.", names=listed, tick=tick))

    def delete(self, index: int) -> None:
        self.editing.apply(
            tr("Delete the expectation"),
            lambda scene: lasting_until(scene, with_row(scene.data, "expect", index, None), 0),
        )

    def go_to(self, index: int) -> None:
        row = self.session.shown.expectations[index]
        if not isinstance(row, EntityExpectation):
            self.navigator.look_at(row.dimension or self.session.dimension)
        self.navigator.go_to(Cursor(row.tick))
        self.editing.select(subject_of(row))

    def color_of(self, index: int) -> theme.Color:
        problems = self.problems.get(index)
        return theme.MUTED if problems is None else theme.ERROR if problems else theme.GOOD

    def verdict(self, index: int) -> str:
        problems = self.problems.get(index)
        return tr("Not checked yet.") if problems is None else "\n".join(problems) or tr("It passes.")

    def draw_row(self, lane: Lane) -> None:
        """Where marks crowd, a failure is the one shown."""
        rows, problems = self.session.shown.expectations, self.problems
        shown: dict[float, int] = {}
        for index, row in enumerate(rows):
            slot = lane.x(row.tick) // px(8)
            hides_failure = slot in shown and problems.get(index) and not problems.get(shown[slot])
            if lane.first <= row.tick <= lane.last and (slot not in shown or hides_failure):
                shown[slot] = index
        if self.unexpected:
            if lane.marker("unexpected change", self.unexpected.tick, theme.ERROR, "triangle"):
                self.navigator.go_to(Cursor(self.unexpected.tick))
                self.editing.select(self.unexpected.subject)
            tooltip(str(self.unexpected))
        for index in shown.values():
            shape: Shape = "diamond" if problems.get(index) else "dot"
            if lane.marker(f"expectation {index}", rows[index].tick, self.color_of(index), shape):
                self.go_to(index)
            tooltip(tr("Tick {tick}", tick=rows[index].tick), details=self.verdict(index))

    def _check(self, scene: Scene) -> Steps[None]:
        for index, found in verdicts(Simulation(scene)):
            if index is None:
                self.unexpected = self.unexpected or next(iter(found), None)
                yield None
            else:
                self._problems[index] = [difference.problem for difference in found]
