"""Where the panels are: the first arrangement, and remembering the user's."""

import zlib
from collections.abc import Sequence

from imgui_bundle import ImVec2, imgui

from sandbox.ui.feature import Panel, StateUser
from sandbox.ui.panels.guarding import drawing
from sandbox.ui.panels.view_panel import VIEW_WINDOW
from sandbox.ui.state import ViewerState
from sandbox.ui.widgets import colors, theme
from sandbox.ui.widgets.theme import px

_LEFT_WIDTH, _RIGHT_WIDTH, _BOTTOM_HEIGHT = 264, 316, 140


class Layout(StateUser):
    def __init__(self, state: ViewerState) -> None:
        super().__init__(state)
        self._arranged_for, self._space = "", 0
        saved = state.settings.get("layout.panels", dict[str, bool]())
        self.shell.restore_panels({name: shown for name, shown in saved.items() if isinstance(shown, bool)})
        ini, arranged_for = state.settings.get("layout.ini", ""), state.settings.get("layout.for", "")
        # ImGui trusts this text, and can crash on a damaged one.
        if ini and _checksum(ini) == state.settings.get("layout.checksum", 0):
            with state.canvas.current():
                imgui.load_ini_settings_from_memory(ini)
            self._arranged_for = arranged_for

    def reset(self) -> None:
        self._arranged_for = ""
        self.shell.restore_panels({})

    def remember(self) -> None:
        if self._arranged_for:
            with self.state.canvas.current():
                ini = imgui.save_ini_settings_to_memory()
            self.state.settings.set("layout.ini", ini)
            self.state.settings.set("layout.checksum", _checksum(ini))
            self.state.settings.set("layout.for", self._arranged_for)
            self.state.settings.set("layout.panels", self.shell.open_panels)

    def draw(self, panels: Sequence[Panel]) -> None:
        space = self._space = imgui.get_id("dock space")
        purpose = f"{self.state.canvas.scale:.1f} {' '.join(sorted(p.name for p in panels if p.dock != 'floating'))}"
        if purpose != self._arranged_for:
            _arrange(space, panels)
            self._arranged_for = purpose
        flags = imgui.DockNodeFlags_.no_docking_over_central_node.value
        flags |= imgui.internal.DockNodeFlagsPrivate_.no_close_button.value
        # The cleared screen is the panels' background: filling it again is slow on a software renderer.
        with colors(window_bg=theme.CLEAR):
            imgui.dock_space_over_viewport(space, None, flags)
        for panel in panels:
            if self.shell.open_panels.get(panel.name, panel.open_at_first):
                self._draw_panel(panel)

    def keep(self) -> None:
        """In place of `draw`, while no panel is shown."""
        imgui.begin(
            "hidden dock space",
            flags=imgui.WindowFlags_.no_decoration
            | imgui.WindowFlags_.no_background
            | imgui.WindowFlags_.no_inputs
            | imgui.WindowFlags_.no_saved_settings,
        )
        imgui.dock_space(self._space, flags=imgui.DockNodeFlags_.keep_alive_only.value)
        imgui.end()

    def _draw_panel(self, panel: Panel) -> None:
        screen = imgui.get_main_viewport()
        size = ImVec2(min(px(panel.size[0]), screen.work_size.x), min(px(panel.size[1]), screen.work_size.y))
        imgui.set_next_window_size(size, imgui.Cond_.first_use_ever)
        imgui.set_next_window_pos(screen.get_work_center(), imgui.Cond_.first_use_ever, (0.5, 0.5))
        raising = self.shell.panel_to_raise == panel.name and not self.shell.dialogs
        if raising:
            imgui.set_next_window_focus()
        flags = imgui.WindowFlags_.no_collapse | imgui.WindowFlags_.no_focus_on_appearing
        if not panel.scrolls:
            flags |= imgui.WindowFlags_.no_scrollbar | imgui.WindowFlags_.no_scroll_with_mouse
        if panel.dock == "bottom":  # Height is scarce there.
            window_class = imgui.WindowClass()
            window_class.dock_node_flags_override_set = imgui.DockNodeFlags_.auto_hide_tab_bar.value
            imgui.set_next_window_class(window_class)
        docked = _is_docked_in_main_window(panel)
        if docked:
            flags |= imgui.WindowFlags_.no_background
        # The usual tabs have no room for a close button, and are seldom closed.
        closable = None if docked and panel.open_at_first else True
        visible, still_open = imgui.begin(f"{panel.title}###{panel.name}", closable, flags)
        if visible:
            if raising and not imgui.is_window_appearing():
                self.shell.panel_raised(panel.name)
            with drawing(self.state.messages):
                panel.draw()
        imgui.end()
        if closable and not still_open:
            self.shell.hide_panel(panel.name)


def _is_docked_in_main_window(panel: Panel) -> bool:
    window = imgui.internal.find_window_by_name(f"###{panel.name}")
    return bool(
        window and window.dock_node and imgui.internal.dock_node_get_root_node(window.dock_node).is_dock_space()
    )


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def _arrange(space: int, panels: Sequence[Panel]) -> None:
    builder, size = imgui.internal, imgui.get_main_viewport().work_size

    def split(node: int, side: imgui.Dir, share: float) -> tuple[int, int]:
        _, at_side, rest = builder.dock_builder_split_node_py(node, side, share)
        return at_side, rest

    builder.dock_builder_remove_node(space)
    builder.dock_builder_add_node(space, builder.DockNodeFlagsPrivate_.dock_space.value)
    builder.dock_builder_set_node_size(space, size)
    roomy = min(max(size.x / px(1280), 1.0), 1.25)
    right_width = min(px(_RIGHT_WIDTH) * roomy, size.x * 0.3)
    right, centre = split(space, imgui.Dir.right, right_width / size.x)
    bottom, centre = split(centre, imgui.Dir.down, min(px(_BOTTOM_HEIGHT) * roomy / size.y, 0.3))
    left, centre = split(centre, imgui.Dir.left, min(px(_LEFT_WIDTH) * roomy / (size.x - right_width), 0.33))
    lower_right, right = split(right, imgui.Dir.down, 0.36)
    docks = {"left": left, "right": right, "lower_right": lower_right, "bottom": bottom}
    for panel in panels:
        if panel.dock in docks:
            builder.dock_builder_dock_window(f"###{panel.name}", docks[panel.dock])
    builder.dock_builder_dock_window(VIEW_WINDOW, centre)
    builder.dock_builder_finish(space)
