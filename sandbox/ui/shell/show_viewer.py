"""Opening the viewer from a command. Graphics libraries load only when it is called."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from sandbox.files.user_folder import user_folder
from sandbox.scene.document import Document
from sandbox.text import LANGUAGES, set_language

if TYPE_CHECKING:
    from sandbox.ui.feature import Feature
    from sandbox.ui.shell.frame import Viewer


def show(
    document: Document,
    language: str | None,
    find_features: "Callable[[], list[type[Feature]]]",
    prepare: "Callable[[Viewer], None]",
) -> int:
    """Until the window is closed. `prepare` runs before the first frame."""
    from sandbox.render.context import graphics_error

    try:
        from sandbox.ui.shell.window import run_window
        from sandbox.ui.state.settings import Settings

        features = find_features()
    except ImportError as error:
        raise graphics_error(error) from None
    settings = Settings(user_folder())
    if not language and (saved := settings.get("language", "")) in LANGUAGES:
        set_language(saved)
    run_window(document, settings, features, prepare)
    return 0
