"""A scene's stops, found in its runs and put into words."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sandbox.analysis.moments import tick_when
from sandbox.analysis.navigation.playback import Playhead, view_at
from sandbox.analysis.navigation.walk import subject_at
from sandbox.analysis.steps import describe
from sandbox.analysis.timeline import Cursor
from sandbox.analysis.world_view import WorldView
from sandbox.features.teaching.annotating import Annotator
from sandbox.features.teaching.filling import Filler, label_of
from sandbox.features.teaching.finding import find_stop
from sandbox.features.teaching.insets import Inset, insets_of
from sandbox.features.teaching.runs import Runs, Side
from sandbox.physics.state.trace import Subject
from sandbox.physics.steps import fields_by_kind
from sandbox.scene import SceneError
from sandbox.scene.schema.lessons.annotations import INSET_KINDS, Annotation
from sandbox.scene.schema.lessons.captions import Reading
from sandbox.scene.schema.lessons.stops import Stop
from sandbox.scene.schema.values import shown, suggestion
from sandbox.scene.syntax.places import Refusal, naming_file
from sandbox.text import LANGUAGES, closed_up, language, phrase, tr

Readout = tuple[tuple[str, str], ...]  # Labels and values.


class Words(NamedTuple):
    """What is written under the picture."""

    heading: str = ""
    caption: str = ""
    believed: str = ""
    warning: str = ""
    position: tuple[int, int] | None = None  # Which stop, from 0, of how many.

    @property
    def misbelief(self) -> str:
        return self.believed and tr("Commonly believed: {belief}", belief=self.believed)


class Visit(NamedTuple):
    """A stop as it turns out, in one language."""

    stop: Stop
    sides: tuple[Side, ...]
    words: Words
    readouts: tuple[Readout, ...]  # For each side.
    insets: tuple[tuple[Inset, ...], ...]
    fillers: tuple[Filler, ...]
    problems: tuple[Refusal, ...]

    def annotated(self, number: int, view: WorldView, arrived: bool = True) -> Annotator:
        """One side's annotations in a view, which may be from the way to the stop."""
        annotator = Annotator(self.fillers[number].seeing(None), view)
        for note in self.stop.annotations:
            if arrived or not note.waits:
                annotator.add(note)
        return annotator


class Lesson:
    """Each stop is worked out when it is first asked for.

    `subject` is selected where a stop is about nothing else. The version `against` stands beside every single one.
    """

    def __init__(self, runs: Runs, subject: Subject = None, against: str | None = None) -> None:
        self.runs = runs
        self.stops: Sequence[Stop] = runs.scene.stops
        self.subject, self._against = subject, against
        self._sides: dict[tuple[int, str], Side] = {}
        self._refusals: dict[str, SceneError] = {}  # By the version in which the scene does not load.
        self._visits: dict[tuple[int, str], Visit] = {}

    def visit(self, index: int) -> Visit:
        key = (index, language())
        if key not in self._visits:
            self._visits[key] = self._make_visit(index)
        return self._visits[key]

    def problems(self) -> list[SceneError]:
        """Of every stop in the current language, each with its file and line."""
        scene, found = self.runs.scene, []
        for index in range(len(self.stops)):
            for problem in (*self.visit(index).problems, *self._untranslated(self.stops[index])):
                try:
                    with naming_file(str(scene.path or ""), scene.source_text):
                        raise problem
                except SceneError as error:
                    found.append(error)
        return found

    def _untranslated(self, stop: Stop) -> Iterator[Refusal]:
        """Only in a lesson that has this language elsewhere: a plain string may be in any."""
        code = language()
        if any(each.caption.by_language.get(code) for each in self.stops):
            texts = [((*stop.place, key), getattr(stop, key)) for key in ("title", "caption", "believed")]
            for place, words in [*texts, *((note.place, note.text) for note in stop.annotations if _has_words(note))]:
                if words.template and not words.by_language.get(code):
                    problem = tr("This has no text in {language}, so another is shown.", language=LANGUAGES[code])
                    yield Refusal(place, problem)

    def _side(self, index: int, version: str) -> Side:
        stop = self.stops[index]
        version = self.runs.release_named(stop.version[-1] if version == "right" else version)
        if (index, version) not in self._sides:
            timeline, cursor = self.runs.own, None
            try:
                timeline = self.runs.timeline(version)
                cursor = find_stop(timeline, stop, self.runs.scene.ticks)
            except SceneError as error:
                self._refusals[version] = error
            about = cursor and subject_at(timeline.trace(cursor.tick), cursor.path)
            subject = stop.subject or about or self.subject
            side = Side(version, timeline, cursor or Cursor(stop.tick or 0), subject, cursor is not None)
            self._sides[index, version] = side
        return self._sides[index, version]

    def _make_visit(self, index: int) -> Visit:
        stop, scene = self.stops[index], self.runs.scene
        versions = [*stop.version, self._against] if self._against and len(stop.version) == 1 else stop.version
        sides = tuple(self._side(index, version) for version in versions)
        fillers = [Filler(side, lambda version: self._side(index, version), scene.ticks) for side in sides]
        missing = [self._absence(stop, side) for side in sides if not side.found]
        story, filler = describe(sides[0].node), fillers[0]
        opens = not (stop.step or stop.tick or stop.during or stop.when)
        title = filler.text(stop.title.template) or (scene.title if opens else "") or story.title
        if len(versions) > len(stop.version):  # The author wrote of one version, whose numbers the caption has.
            title = f"{title} · {sides[0].version}"
        if missing:
            # The author's words are about something that is not there.
            words = Words(title, warning=closed_up(" ".join(dict.fromkeys(r.sentence for r in missing))))
        else:
            caption = filler.text(stop.caption.template) or story.sentence
            words = Words(title, caption, filler.text(stop.believed.template))
        readouts = tuple(read_out(stop.readout, each) for each in fillers)
        beside = [insets_of(note, fillers) for note in stop.annotations if note.kind in INSET_KINDS]
        insets = tuple(tuple(each[number] for each in beside) for number in range(len(sides)))
        for each in fillers:
            annotator = Annotator(each, view_at(each.side.timeline, Playhead(each.side.cursor)))
            for note in stop.annotations:
                annotator.add(note)
        problems = missing or [problem for each in fillers for problem in each.problems]
        warning = words.warning or (problems[0].sentence if problems else "")
        words = words._replace(warning=warning, position=(index, len(self.stops)))
        return Visit(stop, sides, words, readouts, insets, tuple(fillers), tuple(problems))

    def _absence(self, stop: Stop, side: Side) -> Refusal:
        if refusal := self._refusals.get(side.version):
            problem = tr("The scene cannot run in {version}.", version=side.version)
            return Refusal((*stop.place, "version"), problem, refusal.problem)
        for each in filter(None, (stop, stop.during)):
            if each.step and each.step not in fields_by_kind():
                problem = tr("There is no kind of step called {kind}.", kind=shown(each.step))
                return Refusal((*each.place, "step"), problem, suggestion(each.step, sorted(fields_by_kind())))
        if stop.when and tick_when(side.timeline.setup, stop.when, last := self.runs.scene.ticks) is None:
            problem = phrase("What this stop waits for does not come by tick {tick} in {version}.")
            return Refusal((*stop.place, "when"), tr(problem, tick=last, version=side.version))
        problem = tr(
            "The step that this stop is about ({kind}) does not happen in {version} with the scene as it is now.",
            kind=stop.step or (stop.during and stop.during.step), version=side.version,
        )  # fmt: skip
        return Refusal(stop.place, problem)


def _has_words(note: Annotation) -> bool:
    """More than numbers and names such as x, which need no translation."""
    return any(isinstance(part, str) and re.search(r"[^\W\d]{3}", part) for part in note.text.template)


def read_out(readings: Sequence[Reading], filler: Filler) -> Readout:
    return tuple((label_of(reading), filler.value(reading.value)) for reading in readings)
