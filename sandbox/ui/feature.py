"""How a feature adds to the viewer.

Subclass `Feature` and override what you need. The viewer asks again in every frame, so labels are
translated with `tr` on the spot and `enabled` is a plain value. Every call is guarded: a `SceneError` becomes
a message, and no exception closes the window.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Final, Literal

from sandbox.physics.state.trace import Subject
from sandbox.render.lettering.labels import Rectangle
from sandbox.ui.viewport.moment import Moment
from sandbox.ui.viewport.pointer import Viewport
from sandbox.ui.widgets.lane import Lane

if TYPE_CHECKING:
    from sandbox.ui.state import ViewerState

Menu = Literal["file", "edit", "view", "go", "scenes", "tools", "help"]
Dock = Literal["left", "right", "lower_right", "bottom", "floating"]


@dataclass(frozen=True)
class Command:
    """A menu item, a shortcut, a line of the help overlay and a button, in any combination."""

    label: str
    run: Callable[[], object]
    menu: Menu | None = None
    shortcut: str = ""  # Such as "Ctrl+Shift+Z", ".", "Left" or "F1". Ctrl is Cmd on macOS. Alternatives: "A|B".
    icon: str = ""
    enabled: bool = True
    checked: bool = False
    group: int = 50  # Menus are sorted by group, with a line between groups.
    submenu: str = ""
    repeats: bool = False  # While its key is held.
    button: Literal["view", "transport"] | None = None  # Its icon, over the 3D view or at the right of the bottom bar.
    tip: str = ""


@dataclass(frozen=True)
class Panel:
    """A dockable window, listed in the View menu. `state.shell.show_panel(name)` opens it and brings it forward."""

    name: str  # Never translated: the saved layout refers to it.
    title: str
    draw: Callable[[], None]
    dock: Dock = "right"
    open_at_first: bool = False
    size: tuple[float, float] = (640, 440)  # When it floats, in pixels at a scale of 1.
    scrolls: bool = True


@dataclass(frozen=True, eq=False)
class Dialog:
    """A modal window for `state.shell.show`. One shown from inside another opens on top of it."""

    title: str
    draw: Callable[[], bool | None]  # True closes it.
    width: float = 440  # In pixels at a scale of 1.
    height: float = 0  # 0 fits the contents.
    on_cancel: Callable[[], object] | None = None  # After Esc or the close button.


@dataclass(frozen=True)
class TimelineRow:
    label: str
    draw: Callable[[Lane], None]
    subject: Subject = None  # A click on the label selects it.


class Tool:
    """A mode of the 3D view, with a button in its toolbar. Esc leaves it. Keep one instance of each."""

    label = ""  # A `phrase`.
    hint = ""  # A `phrase`: one line on how to use it.
    icon = ""
    shortcut = ""
    panel = ""  # The name of one that is open while it is active.
    captured_keys: Sequence[str] = ()  # While it is active, shortcuts on these keys are off; read them from ImGui.
    captures_mouse = False  # While this is set the pointer is hidden, and the two `mouse_` methods get all it does.

    def activate(self) -> None:
        pass

    def deactivate(self) -> None:
        pass

    def use(self, viewport: Viewport) -> bool:
        """Once a frame, before the view is drawn. True keeps the left button from selecting and orbiting."""
        return False

    def decorate(self, moment: Moment) -> Moment:
        """As `Feature.decorate`, and after all of those."""
        return moment

    def mouse_moved(self, right: float, down: float) -> None:
        """In pixels."""

    def mouse_pressed(self) -> None:
        """The left button."""

    def draw_options(self) -> None:
        """Widgets for a card under the toolbar."""


class SceneListener:
    def may_leave(self, proceed: Callable[[], None]) -> bool:
        """The scene is about to be closed or replaced. To ask first, return False and call `proceed` later."""
        return True

    def scene_opened(self) -> None:
        """Also called once at the start."""

    def scene_editing(self) -> None:
        """Just before `scene_edited`, while the timeline is still the old one."""

    def scene_edited(self) -> None:
        """After an edit, an undo, a redo or a reload."""


class StateUser:
    """A base for panels, tools and features, which puts the parts of the viewer's state at hand."""

    def __init__(self, state: "ViewerState") -> None:
        self.state: Final = state
        self.session: Final = state.session
        self.navigator: Final = state.navigator
        self.director: Final = state.director
        self.shell: Final = state.shell


class Feature(StateUser, SceneListener):
    order = 50  # Lower comes first: in menus, toolbars, the timeline and the inspector.

    def commands(self) -> Iterable[Command]:
        return ()

    def menu_commands(self, menu: Menu) -> Iterable[Command]:
        """More items, asked for only while that menu is open: for lists that take time to make."""
        return ()

    def context_commands(self, viewport: Viewport) -> Iterable[Command]:
        """Items for a right click in the 3D view. `viewport.hit` is what was under the pointer, if anything."""
        return ()

    def panels(self) -> Iterable[Panel]:
        return ()

    def tools(self) -> Iterable[Tool]:
        return ()

    def timeline_rows(self) -> Iterable[TimelineRow]:
        return ()

    def decorate(self, moment: Moment) -> Moment:
        """Add to what the 3D view shows, with `moment.adding(marks, ghosts)`. It is redrawn if the value differs."""
        return moment

    def claim_view(self, area: Rectangle) -> Rectangle:
        """Draw in a part of the 3D view's window, and give back the rectangle that is left for the view."""
        return area

    def use_viewport(self, viewport: Viewport) -> bool:
        """As `Tool.use`, but whichever tool is active: for handles, and for widgets laid over the view."""
        return False

    def draw_inspector(self, subject: str | tuple[int, int, int]) -> None:
        """A section under the fields of the selected entity or block."""

    def draw(self) -> None:
        """Once a frame, outside every window."""

    def update(self, seconds: float) -> None:
        """Before each frame, outside ImGui. An idle window draws no frames: see `state.shell.request_frames`."""

    def poll(self) -> None:
        """About twice a second, even when idle, outside ImGui."""

    def drop(self, path: Path) -> bool:
        """A file was dropped on the window. If no feature returns True, it is opened as a scene."""
        return False

    def close(self) -> None:
        """The viewer is closing for good: at the user's wish if `state.shell.closing`, else on an interrupt."""
