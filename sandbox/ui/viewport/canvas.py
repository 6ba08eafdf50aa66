"""One ImGui context with our fonts and theme, and the means to draw it. Several may share a GL context."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

import moderngl
from imgui_bundle import ImVec2, imgui, implot

from sandbox.render.camera import Size
from sandbox.render.context import release_all
from sandbox.render.fonts import load_fonts
from sandbox.render.imgui_renderer import ImguiRenderer
from sandbox.render.models.looks import OWN_LOOK
from sandbox.render.scene_renderer import SceneRenderer
from sandbox.ui.viewport.stage import Stage
from sandbox.ui.widgets.theme import CLEAR, FONT_SIZE, apply_theme


class Canvas:
    """With no GL context it lays everything out and takes input, but makes no picture.

    The first canvas stays ImGui's current one. Any other is current only within its own methods.
    """

    _current: "ClassVar[Canvas | None]" = None

    def __init__(self, ctx: moderngl.Context | None, scale: float = 1.0) -> None:
        self.ctx = ctx
        self.scale = scale  # Of text and widgets.
        self.look = OWN_LOOK  # Of blocks, on every stage. It is the user's choice, and never a scene's.
        self.background = CLEAR
        self._applied_scale = 0.0
        self._context = imgui.create_context()
        self._plots = implot.create_context()
        with self.current():
            self.io = imgui.get_io()
            self.io.set_ini_filename("")
            self.io.config_flags |= imgui.ConfigFlags_.docking_enable.value
            self.io.backend_flags |= imgui.BackendFlags_.renderer_has_textures.value
            self.io.config_input_text_cursor_blink = False  # An idle window draws no frames.
            self.io.config_windows_move_from_title_bar_only = True
            self.io.config_error_recovery_enable_assert = False
            self.io.config_error_recovery_enable_tooltip = False
            load_fonts(FONT_SIZE)
            # `renderer.texture_ref` shows a texture of your own.
            self.renderer = ImguiRenderer(ctx) if ctx else None
        self._stages: list[Stage] = []

    def activate(self) -> None:
        Canvas._current = self
        imgui.set_current_context(self._context)
        implot.set_current_context(self._plots)

    @contextmanager
    def current(self) -> Iterator[None]:
        earlier = Canvas._current
        self.activate()
        try:
            yield
        finally:
            if earlier and earlier is not self:
                earlier.activate()

    def new_stage(self) -> Stage:
        renderers = (SceneRenderer(self.ctx), self.renderer) if self.ctx and self.renderer else None
        self._stages.append(Stage(renderers, lambda: self.look))
        return self._stages[-1]

    @contextmanager
    def frame(self, size: Size, seconds: float, target: moderngl.Framebuffer | None) -> Iterator[None]:
        """ImGui's units are the target's pixels on every screen; only `scale` differs."""
        with self.current():
            if self.scale != self._applied_scale:
                apply_theme(self.scale)
                self._applied_scale = self.scale
            self.io.display_size = ImVec2(*size)
            self.io.delta_time = max(seconds, 1e-4)
            imgui.new_frame()
            try:
                yield
            finally:
                imgui.render()
            if self.renderer and target:
                target.viewport = target.scissor = (0, 0, *size)
                target.clear(*self.background)
                self.renderer.render(imgui.get_draw_data(), target)

    def release(self) -> None:
        with self.current():
            release_all(*self._stages, self.renderer)
            implot.destroy_context(self._plots)
            imgui.destroy_context(self._context)
            Canvas._current = None
