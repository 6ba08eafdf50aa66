"""Turns a scene and the options of a clip into a slate for any instant."""

from bisect import bisect_right
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import replace
from itertools import accumulate

from sandbox.analysis.navigation.playback import Playhead
from sandbox.analysis.timeline import Cursor
from sandbox.features.teaching import script
from sandbox.features.teaching.filling import Filler
from sandbox.features.teaching.lesson import Lesson, Readout, Visit, Words, read_out
from sandbox.features.teaching.playing import lesson_shots, shots_to
from sandbox.features.teaching.runs import Runs, Side
from sandbox.features.teaching.shots import Shot, at_step
from sandbox.features.teaching.ui.clips.cameras import Aim, Operator
from sandbox.features.teaching.ui.clips.keyframes import keyframed, timed_keyframes
from sandbox.features.teaching.ui.clips.slate import Pane, Slate, commentary, pane_of, steadied, with_overlays
from sandbox.render.camera import Camera
from sandbox.scene import Scene, SceneError
from sandbox.scene.build.roster import leading_entity, require_defined
from sandbox.scene.schema.lessons.clip import ClipOptions, Keyframe
from sandbox.ui.viewport.moment import Overlays

_SAMPLED_SHOTS = 40  # Whose words decide how much room words get.


class Screenplay:
    """Choose the shots with `plan`, `plan_still` or `plan_visits`, then `aim` the cameras, then ask for slates."""

    def __init__(self, scene: Scene, options: ClipOptions, glide: float = 0.0) -> None:
        self.scene, self.options, self.runs = scene, options, Runs(scene)
        keyframes = [(keyframe.camera, ("keyframes", index)) for index, keyframe in enumerate(options.keyframes)]
        for keys, place in [(options.camera, ("camera",)), *keyframes]:
            if "follow" in keys:
                require_defined(keys["follow"], scene.kinds, ("clip", *place, "follow"))
        if options.subject:
            require_defined(options.subject, scene.kinds, ("clip", "subject"))
        subject = options.subject or options.camera.get("follow") or scene.camera.get("follow")
        subject = subject or leading_entity(scene.setup)
        versions = [scene.version, *([options.against] if options.against else [])]
        self.lesson = Lesson(self.runs, subject, options.against)
        self.shots: list[Shot] = []
        self._sides = tuple(Side(version, self.runs.timeline(version), Cursor(0), subject) for version in versions)
        self._glide = glide if options.glide is None else options.glide
        self._starts = [0.0]
        self._aims: list[tuple[Aim, ...]] = []
        self._keyframes: list[tuple[float, Keyframe]] = []
        self._at_rest: tuple[int, list[Pane]] | None = None  # The end of a shot, by its number.

    @property
    def playback(self) -> str:
        """What "auto" comes to. It stays "auto" where it mixes explaining and playing."""
        narrated = self.options.playback == "auto" and self.scene.stops and not self.options.ticks
        return "lesson" if narrated else self.options.playback

    @property
    def seconds(self) -> float:
        return self._starts[-1] / self.options.speed

    def plan(self) -> Generator[float, None, None]:
        """Yields its progress, since a long run takes time to simulate."""
        options, sides = self.options, self._sides
        first, last = options.ticks or (0, self.scene.ticks)
        if self.playback == "lesson":
            for index in range(len(self.scene.stops)):
                self.lesson.visit(index)
                yield index / len(self.scene.stops)
            return self._use(lesson_shots(self.lesson, options, self._glide))
        yield from self._simulate(last)
        if self.playback in ("slow", "real-time"):
            return self._use(
                script.smooth_shots(sides, first, last, script.SLOW_MOTION if self.playback == "slow" else 1)
            )
        if not options.ticks:
            last = max(script.last_lively_tick(side.timeline.history, last) for side in sides)
        if self.playback == "auto":
            return self._use(script.highlight_shots(sides, first, last, options, self._glide))
        shots: list[Shot] = []
        for shot in script.explaining_shots(sides, first, last, options, self._glide):
            shots.append(shot)
            yield (shot.ticks[1] if shot.ticks else shot.sides[0].cursor.tick) / max(last, 1)
        return self._use(script.joined_runs(shots))

    def plan_still(self, tick: int) -> Generator[float, None, None]:
        yield from self._simulate(tick)
        self._use([Shot(1.0, self._sides, (tick, tick))])

    def plan_visits(self, visits: Iterable[Visit]) -> None:
        """One shot for each."""
        self._use([shots_to(visit, None, self.options, 0.0)[-1] for visit in visits])

    def plan_turns(self) -> None:
        """For a reader who goes from stop to stop, and does not want to wait."""
        shots: list[Shot] = []
        for visit in map(self.lesson.visit, range(len(self.scene.stops))):
            shots += shots_to(visit, shots[-1].sides[0] if shots else self._sides[0], self.options, 0.0, brisk=True)
        self._use(shots)

    def start_of(self, index: int) -> float:
        return self._starts[index] / self.options.speed

    def end_of(self, index: int) -> float:
        """The last instant of a shot."""
        return (self._starts[index + 1] - self.shots[index].seconds / 1e6) / self.options.speed

    def aim(self, aspect_of: Callable[[Shot], float], backs_away: bool = False) -> None:
        operator = Operator(self.scene.camera, self.options.camera, self.scene.ticks, backs_away)
        self._aims, self._at_rest = operator.aims(self.shots, aspect_of), None

    def samples(self) -> Iterator[tuple[Words, tuple[Readout, ...]]]:
        """Words and read-outs from all through the clip."""
        for index, shot in enumerate(self.shots):
            if not shot.passing and (shot.visit or index % (len(self.shots) // _SAMPLED_SHOTS + 1) == 0):
                for elapsed in (0.0, shot.seconds / 2, shot.seconds) if shot.ticks else (shot.seconds,):
                    playheads = [shot.playhead(number, elapsed) for number in range(len(shot.sides))]
                    readouts = tuple(
                        (shot.visit.readouts[number] if shot.visit else ()) + self._readout(shot, number, playhead)
                        for number, playhead in enumerate(playheads)
                    )
                    yield self._words(shot, playheads[0]) if self.options.captions else Words(), readouts

    def problems(self) -> list[SceneError]:
        """What the lesson or the read-out asks for that is not there."""
        found = self.lesson.problems() if self.shots[0].visit else []
        for reading in self.options.readout:
            fillers = [self._filler(shot, 0, shot.playhead(0, shot.seconds)) for shot in self.shots[:50]]
            # An entity may well be absent for a part of the clip.
            if all(filler.value(reading.value) and filler.problems for filler in fillers):
                found.append(fillers[0].problems[0])
        return found

    def slate(self, seconds: float) -> Slate:
        index, elapsed = self._shot_at(seconds)
        goal = index + self.shots[index].passing
        if self._at_rest is None or self._at_rest[0] != goal:
            self._at_rest = goal, self._panes(goal, self.shots[goal].seconds, self.end_of(goal))
        panes = steadied(self._panes(index, elapsed, seconds), self._at_rest[1])
        return Slate(panes, self.words(seconds) if self.options.captions else Words())

    def words(self, seconds: float) -> Words:
        index, elapsed = self._shot_at(seconds)
        return self._words(self.shots[index], self.shots[index].playhead(0, elapsed))

    def _simulate(self, last: int) -> Generator[float, None, None]:
        for side in self._sides:
            yield from side.timeline.reaching(last)

    def _use(self, shots: list[Shot]) -> None:
        self.shots, self._starts = shots, [0.0, *accumulate(shot.seconds for shot in shots)]
        self._keyframes = timed_keyframes(self.options, shots, self._starts)

    def _shot_at(self, seconds: float) -> tuple[int, float]:
        """Its number, and how far into it that is."""
        clock = seconds * self.options.speed
        index = min(bisect_right(self._starts, clock), len(self.shots)) - 1
        return index, clock - self._starts[index]

    def _panes(self, index: int, elapsed: float, seconds: float) -> list[Pane]:
        shot, options, panes = self.shots[index], self.options, []
        overlays = with_overlays(Overlays(), {**(shot.visit.stop.overlays if shot.visit else {}), **options.overlays})
        for number in range(len(shot.sides)):
            pane = pane_of(shot, number, shot.playhead(number, elapsed, options.speed), Camera(), overlays)
            moment = pane.moment.with_signs_of(self.scene).with_options(transparent=options.transparent)
            moment = replace(moment, camera=self._camera(index, number, pane, elapsed, seconds))
            tag = pane.tag if options.captions or len(shot.sides) > 1 else ""
            readout = pane.readout + self._readout(shot, number, pane.playhead)
            panes.append(pane._replace(moment=moment, tag=tag, readout=readout))
        return panes

    def _camera(self, index: int, number: int, pane: Pane, elapsed: float, seconds: float) -> Camera:
        side, view, aims = pane.side, pane.moment.view, self._aims
        if self._keyframes:
            return keyframed(self._keyframes, aims[0][0], seconds, side, view)
        camera, glide = aims[index][number].camera_in(side, view), min(self._glide, self.shots[index].seconds)
        if not index or elapsed >= glide or len(aims[index - 1]) != len(aims[index]):
            return camera
        earlier = aims[index - 1][number]
        return (
            camera if earlier == aims[index][number] else earlier.camera_in(side, view).eased(camera, elapsed / glide)
        )

    def _filler(self, shot: Shot, number: int, playhead: Playhead) -> Filler:
        side = shot.sides[number]._replace(cursor=playhead.cursor, found=True)

        def other_side(version: str) -> Side:
            release = shot.sides[-1].version if version == "right" else version
            return at_step([side, side._replace(version=release, timeline=self.runs.timeline(release))], side.cursor)[1]

        return Filler(side, other_side, self.scene.ticks, early=playhead.fraction == 0)

    def _readout(self, shot: Shot, number: int, playhead: Playhead) -> Readout:
        return read_out(self.options.readout, self._filler(shot, number, playhead))

    def _words(self, shot: Shot, playhead: Playhead) -> Words:
        words = shot.visit.words if shot.visit else shot.words
        return words or commentary(shot.sides, playhead.cursor, self.scene.title)
