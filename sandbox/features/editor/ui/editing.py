"""What the editor's tools and panels share, and the edits that several of them offer."""

from collections.abc import Callable

from sandbox.analysis.timeline import Cursor
from sandbox.features.editor.ui.brush import Brush
from sandbox.files.errors import SceneError
from sandbox.physics.core.block_state import AIR, BlockState
from sandbox.physics.core.geometry import Cell
from sandbox.physics.gameplay.pistons.stroke import PISTONS
from sandbox.scene import Scene
from sandbox.scene.document import same_data
from sandbox.scene.edits import action_edits, block_edits, entity_edits
from sandbox.scene.edits.entity_edits import Origin
from sandbox.scene.edits.orientation import turned
from sandbox.scene.edits.references import ids_made_by
from sandbox.scene.edits.rows import Data, Entry, written_number
from sandbox.text import point, tr
from sandbox.ui.feature import StateUser
from sandbox.ui.state import ViewerState
from sandbox.ui.state.memo import Memo

PROPERTIES, OUTLINE, PALETTE = "properties", "outline", "palette"
_QUARTER_TURN = 90


class Editing(StateUser):
    def __init__(self, state: ViewerState) -> None:
        super().__init__(state)
        self._selected_before: object = None  # The last edit.
        self.brush = Brush(state.settings)
        self.entity_type = "ender_pearl"  # What the tool for adding entities adds.
        self._action: tuple[Entry, int, object] | None = None  # With its index, and the selection at the time.
        self._origin = Memo[Origin | None]()

    def apply(self, label: str, edit: Callable[[Scene], Data], merge_key: str | None = None) -> bool | None:
        """False if it changed nothing. None if it was refused, which the user is told."""
        scene, self._selected_before = self.session.shown, self.navigator.selection
        try:
            data = edit(scene)
        except SceneError as error:
            self.state.messages.error(error)
            return None
        if same_data(data, scene.data):
            return False
        if not self.session.edit(data, label, merge_key):
            return None
        if scene.data.get("include") and not data.get("include"):
            self.state.messages.warning(
                tr("To change its entities, the schematic was copied into the scene. It no longer follows its file.")
            )
        return True

    # The selection

    @property
    def action(self) -> int | None:
        """The index of the selected action. Selecting anything else ends it."""
        if self._action is None or self._action[2] != self.navigator.selection:
            self._action = None
            return None
        rows, (entry, index, _) = action_edits.actions_of(self.session.shown), self._action
        if index < len(rows) and rows[index] is entry:
            return index
        # After an undo it is elsewhere in the list, or as it was before, or gone.
        alike = [i for i, row in enumerate(rows) if all(row.get(key) == entry.get(key) for key in ("do", "id", "pos"))]
        found = next((i for i in alike if rows[i] is entry), alike[0] if len(alike) == 1 else None)
        self.select_action(found)
        return found

    def select_action(self, index: int | None) -> None:
        rows = action_edits.actions_of(self.session.shown)
        self._action = None if index is None else (rows[index], index, self.navigator.selection)

    def select(self, subject: str | Cell | None) -> None:
        self.navigator.select(subject)
        self._action = None

    @property
    def origin(self) -> Origin | None:
        """Of the selected entity."""
        scene, selection = self.session.shown, self.navigator.selection
        if not isinstance(selection, str):
            return None
        return self._origin.get((scene, selection), lambda: entity_edits.origin_of(scene, selection))

    # Blocks

    def piston_base(self, cell: Cell) -> Cell | None:
        """The piston that has a part in this cell at the cursor."""
        view = self.navigator.view
        block, moving = view.blocks.at(cell), view.moving.get(cell)
        if moving and moving.source:
            return moving.facing.opposite.step(cell) if moving.extending else cell
        if block.name == "piston_head":
            return block.facing.opposite.step(cell)
        return cell if block.name in PISTONS and not block.type.inert else None

    def starting_cell(self, cell: Cell) -> Cell:
        """Edits change the start of the run, where a piston's head may still be in its base."""
        return (self.piston_base(cell) if self.session.shown.setup.blocks.at(cell) is AIR else None) or cell

    def starting_block(self, cell: Cell) -> tuple[Cell, BlockState]:
        """The main half of what starts there."""
        store = self.session.shown.setup.blocks
        cell = block_edits.main_cell(store, self.starting_cell(cell))
        return cell, store.at(cell)

    def remove_blocks(self, cells: list[Cell]) -> None:
        starting = list(map(self.starting_cell, cells))
        if all(self.session.shown.setup.blocks.at(cell) is AIR for cell in starting):
            self.state.messages.info(tr("Nothing is there at the start. Go to tick 0 to see what can be edited."))
        elif self.apply(tr("Remove blocks"), lambda scene: block_edits.remove_blocks(scene, starting)):
            self.navigator.select(None if self.navigator.selection in cells else self.navigator.selection)

    def turn_block(self, cell: Cell, steps: int = 1) -> None:
        """On to the next way in which its other half has room."""
        main, block = self.starting_block(cell)

        def edit(scene: Scene) -> Data:
            keys, state = block_edits.block_keys(scene, main), turned(block, steps)
            while state is not block and block_edits.obstacle(scene.setup.blocks, main, state):
                state = turned(state, steps)
            return (
                scene.data
                if state is block
                else block_edits.change_block(scene, main, block_edits.with_state(keys, state))
            )

        if self.apply(tr("Rotate the block"), edit) and self.navigator.selection == cell:
            self.navigator.select(main)

    def next_stroke(self, base: Cell) -> Entry | None:
        """The action that would fire a piston at the cursor's tick. None if it is not at rest then."""
        tick = max(self.navigator.cursor.tick, 1)
        block = self.session.timeline.view_before(Cursor(tick)).seen_from(self.session.dimension).blocks.at(base)
        if block.name not in PISTONS:
            return None
        return {"tick": tick, "do": "retract" if block.flag("extended") else "extend", "pos": list(base)}

    def fire_piston(self, base: Cell) -> None:
        """A second time in the same tick takes it back."""
        tick = max(self.navigator.cursor.tick, 1)
        if (existing := action_edits.stroke_at(self.session.shown, base, tick)) is not None:
            self.change_action(existing, None)
        elif stroke := self.next_stroke(base):
            self.add_action(stroke)
            if self.navigator.cursor.tick < tick:
                self.navigator.go_to(Cursor(tick))
        else:
            self.state.messages.info(tr("The piston at {cell} is still moving. Try a later tick.", cell=point(base)))

    # Entities

    def add_entity(self, entry: Entry) -> None:
        if self.apply(tr("Add an entity"), lambda scene: entity_edits.add_entity(scene, entry)):
            self.select(entry["id"])

    def change_entity(self, origin: Origin, entry: Entry | None, merge_key: str | None = None) -> None:
        label = tr("Change the entity") if entry else tr("Delete the entity")
        if self.apply(label, lambda scene: entity_edits.change_origin(scene, origin, entry), merge_key):
            self._follow_ids(origin.entry, entry)
            if entry is None:
                self.state.messages.info(
                    tr("Deleted {id}, with its actions and expectations.", id=ids_made_by(origin.entry)[0])
                )

    def turn_entity(self, origin: Origin, steps: int) -> None:
        yaw = (origin.entry.get("yaw", 0) + _QUARTER_TURN * steps + 180) % 360 - 180
        self.change_entity(origin, origin.entry | {"yaw": written_number(yaw)})

    def duplicate(self, entry: Entry) -> None:
        copy = entity_edits.copy_of(self.session.shown, entry)
        (self.add_action if "do" in entry else self.add_entity)(copy)

    # Actions

    def add_action(self, entry: Entry, merge_key: str | None = None) -> None:
        if self.apply(tr("Add an action"), lambda scene: action_edits.add_action(scene, entry), merge_key):
            self._select_entry(entry)

    def change_action(self, index: int, entry: Entry | None, merge_key: str | None = None) -> None:
        old = action_edits.actions_of(self.session.shown)[index]
        label = tr("Change the action" if entry else "Delete the action")
        if self.apply(label, lambda scene: action_edits.change_action(scene, index, entry), merge_key):
            self._follow_ids(old, entry)
            self._select_entry(entry)

    def reorder_action(self, index: int, new_index: int) -> None:
        if self.apply(tr("Reorder the actions"), lambda scene: action_edits.reorder_action(scene, index, new_index)):
            self.select_action(new_index)

    def _select_entry(self, entry: Entry | None) -> None:
        rows = action_edits.actions_of(self.session.shown)
        self.select_action(next((index for index, row in enumerate(rows) if row is entry), None))

    def _follow_ids(self, old: Entry, new: Entry | None) -> None:
        before, after = ids_made_by(old), ids_made_by(new) if new else []
        new_ids: dict[object, str | None] = dict.fromkeys(before) | dict(zip(before, after, strict=False))
        self.navigator.select(new_ids.get(self._selected_before, self.navigator.selection))
        self.director.follow(new_ids.get(self.director.followed, self.director.followed))
