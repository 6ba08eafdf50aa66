"""The bundled scenes as cards, in teaching order."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import moderngl
from imgui_bundle import imgui

from sandbox.features.teaching.lesson_search import keywords, matches
from sandbox.features.teaching.ui.lessons.lesson_player import LessonPlayer
from sandbox.features.teaching.ui.lessons.thumbnails import THUMBNAIL_SIZE, thumbnail
from sandbox.files.reading import read_text
from sandbox.render.context import release_all
from sandbox.scene.bundled import Topic, topics
from sandbox.scene.syntax.parsing import parse_scene
from sandbox.text import pick, tr
from sandbox.ui.feature import Command, Dialog, Feature
from sandbox.ui.state import ViewerState
from sandbox.ui.widgets import font, icon, note, search_field, shortened, text, theme, tooltip
from sandbox.ui.widgets.theme import packed, px
from sandbox.ui.widgets.wrapping import wrapped

_NARROWEST_CARD, _TITLE_HEIGHT = 196, 48


class _Card(NamedTuple):
    path: Path
    data: dict[str, Any]
    keywords: str

    @classmethod
    def of(cls, path: Path, topic: Topic) -> "_Card":
        data = parse_scene(read_text(path), str(path))
        return cls(path, data, keywords(path.stem, topic, data))

    @property
    def title(self) -> str:
        return pick(self.data.get("title", "")) or self.path.stem


class Gallery(Feature):
    def __init__(self, state: ViewerState) -> None:
        super().__init__(state)
        self._topics: list[tuple[str, list[_Card]]] = []
        self._search = ""
        self._finding_current = False
        self._textures: dict[Path, moderngl.Texture | None] = {}
        self._wanted: list[Path] = []  # In sight, and without a picture.

    def commands(self) -> Iterable[Command]:
        yield Command(tr("Lesson gallery…"), self.show, "scenes", "Ctrl+L", icon("graduation-cap"), group=0)

    def show(self) -> None:
        self._topics = [(topic.title, [_Card.of(path, topic) for path in topic.scenes.values()]) for topic in topics()]
        self._search, self._finding_current = "", self.state.features.get(LessonPlayer).index is not None
        self.shell.show(Dialog(tr("Lesson gallery"), self._draw, width=1080, height=760))

    def update(self, seconds: float) -> None:
        """One picture a frame, so that the gallery can be used while they appear."""
        state, ctx = self.state, self.state.canvas.ctx
        wanted, self._wanted = self._wanted, []
        if wanted and ctx:
            self._textures[wanted[0]] = None
            self.shell.request_frames()
            image = thumbnail(ctx, wanted[0], state.settings.folder and state.settings.folder / "thumbnails")
            texture = self._textures[wanted[0]] = ctx.texture(image.size, 4, image.tobytes())
            texture.build_mipmaps(max_level=1)

    def close(self) -> None:
        release_all(*self._textures.values())

    def _draw(self) -> bool:
        _, self._search = search_field("##find a lesson", self._search, hint=tr("Find a lesson"), width=px(300))
        imgui.begin_child("cards")
        room, gap = imgui.get_content_region_avail().x, px(10)
        columns = max(1, int((room + gap) // (px(_NARROWEST_CARD) + gap)))
        width, chosen, number, shown = (room + gap) // columns - gap, None, 0, 0
        for title, cards in self._topics:
            numbered = [
                (number + place, card) for place, card in enumerate(cards, 1) if matches(self._search, card.keywords)
            ]
            number, shown = number + len(cards), shown + len(numbered)
            if numbered:
                imgui.spacing()
                with font("bold", theme.FONT_SIZE + 2):
                    text(title)
            for column, (place, card) in enumerate(numbered):
                if column % columns:
                    imgui.same_line(0, gap)
                chosen = card if self._draw_card(card, place, width) else chosen
        if not shown:
            note(tr("No lesson matches."))
        imgui.end_child()
        if chosen:
            self.state.features.get(LessonPlayer).open(chosen.path)
        return chosen is not None

    def _draw_card(self, card: _Card, number: int, width: float) -> bool:
        corner, height = imgui.get_cursor_screen_pos(), round(width * THUMBNAIL_SIZE[1] / THUMBNAIL_SIZE[0])
        clicked = imgui.invisible_button(f"##{card.path.stem}", (width, height + px(_TITLE_HEIGHT)))
        is_open, hovered = card.path == self.session.scene.path, imgui.is_item_hovered()
        if is_open and self._finding_current:
            imgui.set_scroll_here_y()
            self._finding_current = False
        if not imgui.is_item_visible():
            return clicked
        tooltip(card.title, details=pick(card.data.get("about", "")))
        draw_list, far, renderer = imgui.get_window_draw_list(), imgui.get_item_rect_max(), self.state.canvas.renderer
        draw_list.add_rect_filled(corner, far, packed(theme.FIELD_HOVERED if hovered else theme.POPUP), px(6))
        if (texture := self._textures.get(card.path)) and renderer:
            foot = (far.x, corner.y + height)
            draw_list.add_image_rounded(renderer.texture_ref(texture), corner, foot, (0, 0), (1, 1), 0xFFFFFFFF, px(6))
        elif card.path not in self._textures:
            self._wanted.append(card.path)
        first, *rest = wrapped(f"{number}. {card.title}", width - px(16))
        for row, line in enumerate([first, shortened(" ".join(rest), width - px(16))]):
            draw_list.add_text((corner.x + px(8), corner.y + height + px(7 + 18 * row)), packed(theme.TEXT), line)
        if is_open or hovered:
            draw_list.add_rect(corner, far, packed(theme.ACCENT), px(6), thickness=px(2))
        return clicked
