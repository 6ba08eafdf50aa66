"""What the editor's tools have in common."""

from sandbox.features.editor.ui.editing import Editing
from sandbox.ui.feature import StateUser, Tool
from sandbox.ui.viewport.moment import Moment


class EditorTool(StateUser, Tool):
    def __init__(self, editing: Editing) -> None:
        super().__init__(editing.state)
        self.editing = editing


def unfaded(moment: Moment) -> Moment:
    """Blocks that are being built on must not give way to the selected entity."""
    return moment.with_options(fade_occluders=False)
