"""The pictures of a lesson's web page, and the files of a gallery."""

import io
import math
from collections.abc import Generator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Final

import moderngl
from PIL.Image import Image

from sandbox.features.teaching.insets import Inset
from sandbox.features.teaching.lesson_search import keywords
from sandbox.features.teaching.pages.markup import (
    INDEX_NAME,
    Card,
    Figure,
    Leaf,
    Spread,
    by_language,
    index_page,
    lesson_page,
)
from sandbox.features.teaching.pages.web_font import with_font
from sandbox.features.teaching.ui.clips.inset_painting import inset_height, paint_insets
from sandbox.features.teaching.ui.clips.screenplay import Screenplay
from sandbox.features.teaching.ui.lessons.thumbnails import draw_thumbnail
from sandbox.files.writing import write_file
from sandbox.render.camera import Size
from sandbox.render.context import release_all
from sandbox.render.fonts import CHINESE
from sandbox.render.models.looks import Look
from sandbox.scene import Scene, SceneError
from sandbox.scene.bundled import Topic
from sandbox.scene.schema.lessons.clip import ClipOptions
from sandbox.text import pick, speaking, tr
from sandbox.ui.shell.offscreen import Studio
from sandbox.ui.viewport.moment import Moment

PICTURE_SIZE: Final = (960, 640)
_TEXT_SCALE: Final = 1.85  # Labels can still be read at the width of a phone.
_MOTION_SHRINKAGE: Final = 0.625
_FRAMES_A_SECOND: Final = 15
_MOST_FRAMES: Final = 48
_INSET_WIDTH: Final = 330


class Press:
    """Makes pages with pictures of one size. Use it between the frames of a window, never inside one."""

    def __init__(self, ctx: moderngl.Context, look: Look, size: Sequence[int] | None = None) -> None:
        self.ctx, self.look, self._size = ctx, look, size or PICTURE_SIZE
        self._scale = _TEXT_SCALE * self._size[0] / PICTURE_SIZE[0]
        self._studios: dict[tuple[Size, float], Studio] = {}

    def close(self) -> None:
        release_all(*self._studios.values())

    def write(
        self, scene: Scene, options: ClipOptions, path: Path, neighbours: tuple[str, str] | None = None
    ) -> Generator[float, None, None]:
        """A lesson's page. Yields its progress."""
        if not scene.stops:
            raise SceneError(
                tr("The scene has no stops."), str(scene.path or ""), fix=tr("A page shows a lesson's stops.")
            )
        options = options._replace(keyframes=(), glide=0.0, captions=True, transparent=False, slide=2 * options.slide)

        def planned(_code: str) -> Screenplay:
            screenplay = Screenplay(scene, options)
            screenplay.plan_turns()
            screenplay.aim(lambda _: self._size[0] / self._size[1], backs_away=True)
            return screenplay

        screenplays = by_language(planned)
        leaves: list[Leaf] = []
        for index, shot in enumerate(screenplays["en"].shots):
            if not shot.passing:
                spreads = by_language(partial(self._spread, screenplays, index))
                with speaking("en"):
                    leaves.append(Leaf(spreads, *self._motions(screenplays["en"], index)))
                yield len(leaves) / len(scene.stops)
        title = _translations(scene.data.get("title") or _name(scene))
        page = lesson_page(title, _translations(scene.data.get("about", "")), leaves, neighbours)
        write_file(path, with_font(page, CHINESE))

    def gallery(self, lessons: Sequence[tuple[Topic, Scene]], folder: Path) -> Generator[float, None, None]:
        """Writes the `gallery_files`, and yields its progress."""
        names = ["", *(_name(scene) for _, scene in lessons), ""]
        shelves: dict[str, tuple[dict[str, str], list[Card]]] = {}
        for number, (topic, scene) in enumerate(lessons):
            options, path = scene.extras.get("clip") or ClipOptions(), folder / f"{_name(scene)}.html"
            for done in self.write(scene, options, path, (names[number], names[number + 2])):
                yield (number + done) / len(lessons)
            title, about = (_translations(scene.data.get(key, "")) for key in ("title", "about"))
            picture = _webp([draw_thumbnail(self.ctx, scene, self.look)])
            card = Card(_name(scene), title, about, keywords(_name(scene), topic, scene.data), picture)
            shelves.setdefault(topic.folder, (_translations(topic.titles), []))[1].append(card)
        titles = by_language(lambda _: tr("How entities move in Minecraft"))
        write_file(folder / INDEX_NAME, with_font(index_page(titles, list(shelves.values())), CHINESE))

    def _studio(self, size: Size, scale: float) -> Studio:
        if (size, scale) not in self._studios:
            self._studios[size, scale] = Studio(self.ctx, size, scale, self.look)
        return self._studios[size, scale]

    def _picture(self, moment: Moment, shrinkage: float = 1.0) -> Image:
        size = (round(self._size[0] * shrinkage), round(self._size[1] * shrinkage))
        studio = self._studio(size, self._scale * shrinkage)
        with studio.drawing():
            # The page writes the version and the tick in that corner.
            studio.stage().draw(replace(moment, legend=()), (0, 0, *size), [(0, 0, size[0] * 0.36, size[1] * 0.11)])
        return studio.image()

    def _inset(self, inset: Inset) -> Image:
        size = (round(_INSET_WIDTH * self._scale), round(inset_height(inset) * self._scale))
        studio = self._studio(size, self._scale)
        with studio.drawing():
            paint_insets([inset], (0, 0, *size))
        return studio.image()

    def _spread(self, screenplays: dict[str, Screenplay], index: int, code: str) -> Spread:
        panes, words = screenplays[code].slate(screenplays[code].end_of(index))
        figures = []
        for pane in panes:
            insets = [(inset.title, _webp([self._inset(inset)])) for inset in pane.insets]
            figures.append(Figure(_webp([self._picture(pane.moment)]), pane.tag, pane.readout, insets))
        return Spread(words, figures, panes[0].moment.legend)

    def _motions(self, screenplay: Screenplay, index: int) -> tuple[list[bytes], float]:
        """With no labels, so that one serves both languages."""
        shots = screenplay.shots
        start = screenplay.start_of(index - (index > 0 and shots[index - 1].passing))
        seconds = screenplay.start_of(index) + (shots[index].moving or 0.0) / screenplay.options.speed - start
        count = min(math.ceil(seconds * _FRAMES_A_SECOND), _MOST_FRAMES)
        if count < 2:
            return [], 0.0
        slates = [screenplay.slate(start + seconds * number / count + 1e-9) for number in range(count + 1)]
        reels = [
            [self._picture(replace(pane.moment, labels=False, settled=None), _MOTION_SHRINKAGE) for pane in panes]
            for panes in zip(*(slate.panes for slate in slates), strict=True)
        ]
        return [_webp(frames, seconds / count) for frames in reels], seconds


def gallery_files(lessons: Sequence[tuple[Topic, Scene]], folder: Path) -> list[Path]:
    return [folder / INDEX_NAME, *(folder / f"{_name(scene)}.html" for _, scene in lessons)]


def _name(scene: Scene) -> str:
    return scene.path.stem if scene.path else ""


def _translations(words: str | dict[str, str]) -> dict[str, str]:
    return by_language(lambda _: pick(words))


def _webp(frames: Sequence[Image], seconds_each: float = 0.0) -> bytes:
    """Several play once."""
    first, *rest = (frame.convert("RGB") for frame in frames)
    buffer = io.BytesIO()
    if rest:
        delay = round(seconds_each * 1000)
        first.save(
            buffer, "WEBP", save_all=True, append_images=rest, duration=delay, loop=1, quality=70, method=1, kmax=0
        )
    else:
        first.save(buffer, "WEBP", quality=86, method=3)
    return buffer.getvalue()
