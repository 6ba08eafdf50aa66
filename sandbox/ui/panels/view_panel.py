"""The 3D view: the pointer's effect on it, its toolbar, and the notices laid over it."""

import time
from collections.abc import Sequence
from dataclasses import replace

from imgui_bundle import imgui

from sandbox.render.lettering.label_painting import compass_side_at
from sandbox.render.lettering.labels import compass
from sandbox.render.picking import BlockHit, EntityHit
from sandbox.text import tr
from sandbox.ui.dialogs.prompts import progress
from sandbox.ui.feature import Command, StateUser
from sandbox.ui.panels.command_widgets import command_button, menu_items
from sandbox.ui.panels.guarding import drawing
from sandbox.ui.panels.hover_tip import draw_hover_tip
from sandbox.ui.panels.message_list import draw_message
from sandbox.ui.state import ViewerState
from sandbox.ui.viewport.pointer import Viewport
from sandbox.ui.viewport.stage import compass_place
from sandbox.ui.widgets import note
from sandbox.ui.widgets.theme import px

LEFT, RIGHT, MIDDLE = range(3)
DEGREES_PER_PIXEL = 0.35
ZOOM_PER_NOTCH = 0.82
VIEW_WINDOW = "###view"
REST_SECONDS = 0.12
SHOWN_MESSAGES = 3
PROGRESS_DELAY_SECONDS = 0.25


class ViewPanel(StateUser):
    def __init__(self, state: ViewerState) -> None:
        super().__init__(state)
        self.stage = state.canvas.new_stage()
        self.viewport: Viewport | None = None
        self._menu_viewport: Viewport | None = None
        self._left_taken = False
        self._last_moment: object = None
        self._rested = 0.0
        self._pointer: object = None
        self._pointed_at: object = None

    def draw(self, commands: Sequence[Command]) -> Command | None:
        window_class = imgui.WindowClass()
        window_class.dock_node_flags_override_set = imgui.internal.DockNodeFlagsPrivate_.no_tab_bar.value
        imgui.set_next_window_class(window_class)
        flags = imgui.WindowFlags_.no_scrollbar | imgui.WindowFlags_.no_scroll_with_mouse
        if self.shell.presenting:
            imgui.set_next_window_pos((0, 0))
            imgui.set_next_window_size(imgui.get_io().display_size)
            flags |= (
                imgui.WindowFlags_.no_decoration | imgui.WindowFlags_.no_saved_settings | imgui.WindowFlags_.no_docking
            )
        name = "###presented view" if self.shell.presenting else VIEW_WINDOW
        imgui.begin(name, flags=flags | imgui.WindowFlags_.no_move | imgui.WindowFlags_.no_background)
        draw_list = imgui.get_window_draw_list()
        draw_list.channels_split(2)
        draw_list.channels_set_current(1)
        clicked = None
        with drawing(self.state.messages):
            viewport = self.viewport = self._sense()
            active, resting = imgui.is_item_active(), imgui.is_item_hovered(imgui.HoveredFlags_.delay_normal)
            # Also where a gizmo's handle lies over the view, and has taken the pointer from it.
            pointed_at = imgui.is_item_hovered(imgui.HoveredFlags_.allow_when_overlapped_by_item)
            if pointed_at and imgui.is_mouse_released(RIGHT) and not _was_dragged(RIGHT):
                self._menu_viewport = replace(viewport, hovered=True)
                imgui.open_popup("context menu")
            clicked = None if self.shell.presenting else self._draw_toolbar(viewport, commands)
            self._use_pointer(viewport, active, self._is_pointing(viewport) and resting)
            self._draw_notices(viewport)
            clicked = self._draw_context_menu() or clicked
            draw_list.channels_set_current(0)
            self._draw_picture(viewport)
        draw_list.channels_merge()
        imgui.end()
        return clicked

    def _sense(self) -> Viewport:
        corner, size, mouse = imgui.get_window_pos(), imgui.get_window_size(), imgui.get_mouse_pos()
        area = (corner.x, corner.y, corner.x + size.x, corner.y + size.y)
        for feature in self.state.features:
            with drawing(self.state.messages):
                area = feature.claim_view(area)
        size = imgui.ImVec2(max(area[2] - area[0], 1.0), max(area[3] - area[1], 1.0))
        buttons = imgui.ButtonFlags_.mouse_button_left | imgui.ButtonFlags_.mouse_button_right
        imgui.set_cursor_screen_pos(area[:2])
        imgui.set_next_item_allow_overlap()
        imgui.invisible_button("3D view", size, buttons | imgui.ButtonFlags_.mouse_button_middle)
        self.director.set_aspect(size.x / size.y)
        moment, active = self.director.moment(), imgui.is_item_active()
        released = imgui.is_item_deactivated() and imgui.is_mouse_released(LEFT)
        return Viewport(
            area,
            moment.view,
            moment.camera,
            moment.options.cutaway,
            self.stage.faded,
            (mouse.x, mouse.y),
            hovered=imgui.is_item_hovered() and imgui.is_mouse_pos_valid(),
            pressed=active and imgui.is_mouse_clicked(LEFT),
            held=active and imgui.is_mouse_down(LEFT),
            dragging=active and imgui.is_mouse_dragging(LEFT),
            released=released,
            clicked=released and not _was_dragged(LEFT),
            double_clicked=active and imgui.is_mouse_double_clicked(LEFT),
        )

    def _is_pointing(self, viewport: Viewport) -> bool:
        """Not if the pointer was merely left lying while keys moved on, as in a lesson: its tip would hide the step."""
        shown = self.session.revision, self.navigator.cursor
        if viewport.mouse != self._pointer:
            self._pointer, self._pointed_at = viewport.mouse, shown
        return self._pointed_at == shown

    def _use_pointer(self, viewport: Viewport, active: bool, resting: bool) -> None:
        state = self.state
        taken = self._use_compass(viewport)
        for user in [*([self.shell.tool.use] if self.shell.tool else []), *(f.use_viewport for f in state.features)]:
            with drawing(state.messages):
                idle = replace(viewport, pressed=False, clicked=False, double_clicked=False) if taken else viewport
                taken = user(idle) or taken
        self._left_taken = taken or (self._left_taken and not viewport.pressed and (viewport.held or viewport.released))
        if active:
            self._drag_camera(viewport)
        if viewport.hovered and imgui.get_io().mouse_wheel:
            self._zoom(viewport, ZOOM_PER_NOTCH ** imgui.get_io().mouse_wheel)
        if not self._left_taken:
            self._select(viewport)
            if resting and not active and not self.shell.tool and not self.director.moving and viewport.hit:
                draw_hover_tip(viewport.view, viewport.hit)

    def _use_compass(self, viewport: Viewport) -> bool:
        if not (viewport.hovered and self.director.overlays.compass):
            return False
        side = compass_side_at(
            compass(viewport.camera), *compass_place(viewport.area, viewport.covered), viewport.mouse
        )
        if side:
            imgui.set_mouse_cursor(imgui.MouseCursor_.hand)
            if viewport.clicked:
                self.director.fly_to(viewport.camera.axis_view(side))
        return side is not None and not viewport.dragging

    def _drag_camera(self, viewport: Viewport) -> None:
        state, io = self.state, imgui.get_io()
        dx, dy = io.mouse_delta.x, io.mouse_delta.y
        turning = imgui.is_mouse_dragging(RIGHT) or (viewport.dragging and not self._left_taken)
        if imgui.is_mouse_dragging(MIDDLE) or (turning and io.key_shift):
            self.director.follow(None)
            self.director.set_camera(self.director.camera.pan(dx, dy, viewport.size))
        elif turning and (dx or dy):
            rate = DEGREES_PER_PIXEL / state.canvas.scale
            leaves_axis_view = self.director.camera.yaw % 90 == 0 and self.director.camera.pitch % 90 == 0
            orthographic = self.director.camera.orthographic and not leaves_axis_view
            self.director.set_camera(
                replace(self.director.camera.orbit(dx * rate, dy * rate), orthographic=orthographic)
            )

    def _zoom(self, viewport: Viewport, factor: float) -> None:
        """Towards the surface under the pointer, so that it can be approached without limit."""
        camera = self.director.camera
        if self.director.followed in viewport.view.entities:
            self.director.set_camera(camera.zoom(factor))
        elif viewport.hit:
            self.director.set_camera(camera.zoom(factor, viewport.hit.point))
        else:
            self.director.set_camera(camera.zoom_at(factor, viewport.pixel, viewport.size))

    def _select(self, viewport: Viewport) -> None:
        if viewport.clicked:
            self.navigator.select(hit.id if isinstance(hit := viewport.hit, EntityHit) else hit and hit.cell)
        if viewport.double_clicked and viewport.hit:
            self.director.follow(None)
            self.director.fly_to(replace(viewport.camera, target=viewport.hit.point))

    def _draw_toolbar(self, viewport: Viewport, commands: Sequence[Command]) -> Command | None:
        state, clicked = self.state, None
        right_edge = imgui.get_window_pos().x + imgui.get_window_width()
        buttons = sorted((c for c in commands if c.button == "view"), key=lambda command: command.group)
        with viewport.card("toolbar", padding=3):
            for index, command in enumerate(buttons):
                if index and imgui.get_item_rect_max().x + px(130) < right_edge:
                    imgui.same_line(0, px(1 if command.group == buttons[index - 1].group else 12))
                clicked = command if command_button(command) else clicked
        if tool := self.shell.tool:
            with viewport.card("tool options", width=px(280)), drawing(state.messages):
                note(tr(tool.hint or tool.label))
                tool.draw_options()
        return clicked

    def _draw_notices(self, viewport: Viewport) -> None:
        width = min(px(330), viewport.size[0] - px(16))
        left, top = viewport.area[2] - width - px(8), viewport.area[1] + px(92)
        for job in self.shell.jobs:
            if job.running and not job.quiet and time.monotonic() - job.started > PROGRESS_DELAY_SECONDS:
                with viewport.card(f"job {job.label}", (left, top), width, padding=5):
                    progress(job)
                top = viewport.covered[-1][3] + px(5)
        for index, message in enumerate(self.state.messages.showing[-SHOWN_MESSAGES:]):
            with viewport.card(f"message {index}", (left, top), width):
                draw_message(message, self.state.messages.dismiss)
            top = viewport.covered[-1][3] + px(5)

    def _draw_context_menu(self) -> Command | None:
        viewport = self._menu_viewport
        if not (viewport and imgui.begin_popup("context menu")):
            return None
        clicked = menu_items(self.state.features.gather(lambda feature: feature.context_commands(viewport)))
        imgui.end_popup()
        return clicked

    def _draw_picture(self, viewport: Viewport) -> None:
        state, tool, moment = self.state, self.shell.tool, self.director.moment()
        if moment.options.signs and isinstance(hit := viewport.hit, BlockHit) and hit.cell in moment.options.signs:
            moment = moment.with_options(hovered_cell=hit.cell)
        for decorate in [*(f.decorate for f in state.features), *([tool.decorate] if tool else [])]:
            with state.messages.guard():
                moment = decorate(moment)
        # While things move the picture is quick; once they rest it is drawn again at its best.
        self._rested = 0.0 if moment != self._last_moment else self._rested + imgui.get_io().delta_time
        self._last_moment = moment
        if self.shell.interactive and (self._rested < REST_SECONDS or self.director.moving or viewport.dragging):
            self.shell.request_frames(1)
            moment = moment.with_options(antialiasing="fast")
        self.stage.draw(moment, viewport.area, viewport.covered)


def _was_dragged(button: int) -> bool:
    return imgui.internal.is_mouse_drag_past_threshold(button)
