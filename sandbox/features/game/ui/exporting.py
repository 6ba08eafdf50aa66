"""Taking a scene into the game: a `/summon`, a `.litematic` or a data pack."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from sandbox.formats.game_data.write_entities import summon_command
from sandbox.physics.state.entity_kinds import find_entity_kind, modern_entity_name
from sandbox.physics.state.setup import ENTITY_KEYS
from sandbox.render.picking import EntityHit
from sandbox.scene import Scene
from sandbox.scene.build.roster import makers
from sandbox.text import tr
from sandbox.ui.dialogs.file_chooser import choose_file
from sandbox.ui.feature import Command, Dialog, Feature
from sandbox.ui.state.jobs import Steps, in_thread
from sandbox.ui.viewport.pointer import Viewport
from sandbox.ui.widgets import button_row, heading, icon, note, text, theme

Writer = Callable[[Scene, Path], list[str]]
_CURRENT_KEYS = ENTITY_KEYS.keys() - {"entity_id", "facing"}


class Exporting(Feature):
    order = 43

    def commands(self) -> Iterable[Command]:
        selected = self.navigator.selection if isinstance(self.navigator.selection, str) else ""
        copy = partial(self._copy, selected)
        yield Command(tr("Copy as /summon"), copy, "edit", "Ctrl+Shift+C", icon("terminal"), bool(selected), group=30)
        yield Command(tr("Save as .litematic…"), self._save_litematic, "file", icon=icon("cubes"), group=31)
        yield Command(tr("Export a data pack…"), self._export_pack, "file", icon=icon("file-export"), group=31)

    def context_commands(self, viewport: Viewport) -> Iterable[Command]:
        if isinstance(viewport.hit, EntityHit):
            yield Command(tr("Copy as /summon"), partial(self._copy, viewport.hit.id), icon=icon("terminal"))

    def _copy(self, entity_id: str) -> None:
        """As it is at the cursor."""
        state = self.state
        entity = self.session.timeline.view(self.navigator.cursor).entities.get(entity_id)
        if entity is None:
            state.messages.info(tr("{id} does not exist at this step.", id=entity_id))
            return
        setup = self.session.scene.setup
        start = next((dict(keys) for keys in makers(setup) if keys["id"] == entity_id), {})
        now = {key: entity.fields[key] for key in _CURRENT_KEYS if entity.fields.get(key) is not None}
        # What the run itself makes, such as lit TNT, is not among the scene's kinds.
        kind = find_entity_kind(modern_entity_name(entity.type)) or self.session.scene.kinds[entity_id]
        summon = summon_command(kind, start | now, self.session.scene.version)
        imgui.set_clipboard_text(summon.command)
        state.messages.info(
            tr("Copied /summon for {id} at tick {tick}.", id=entity_id, tick=self.navigator.cursor.tick)
        )
        for warning in summon.warnings:
            state.messages.warning(warning)

    def _save_litematic(self) -> None:
        from sandbox.features.game.litematic import write_litematic

        self._write(tr("Save as .litematic"), "-scene.litematic", write_litematic, [])

    def _export_pack(self) -> None:
        from sandbox.features.game.datapack import require_pack_version, write_data_pack

        require_pack_version(self.session.scene)
        steps = [
            tr("Put it in the datapacks folder of a spare world, then type /reload and /function sandbox:run."),
            tr("When chat says that it has ended, drop the game's logs/latest.log on this window."),
            tr("The pack replaces the blocks where the scene stands. It has not been tested in the game."),
        ]
        self._write(tr("Export a data pack"), ".zip", write_data_pack, steps)

    def _write(self, title: str, ending: str, writer: Writer, next_steps: list[str]) -> None:
        state, scene = self.state, self.session.shown

        def steps(path: Path) -> Steps[None]:
            warnings = yield from in_thread(lambda _: writer(scene, path))
            done = tr("Wrote {file} for {version}.", file=path.name, version=scene.version)
            if ending.endswith(".litematic"):  # Its version need not be the scene's.
                done = tr("Wrote {file}.", file=path.name)
            if warnings or next_steps:
                self.shell.show(Dialog(title, partial(_draw_report, done, next_steps, warnings), width=540))
            else:
                state.messages.info(done)

        name = (scene.path.stem if scene.path else "sandbox") + ending
        choose_file(state, title, [Path(name).suffix], lambda path: self.shell.start(title, steps(path)), save_as=name)


def _draw_report(done: str, next_steps: list[str], warnings: list[str]) -> bool:
    text(f"{icon('circle-check')}  {done}", theme.GOOD, wrap=True)
    for step in next_steps:
        note(step)
    if warnings:
        heading(tr("What may differ in the game"))
    for warning in warnings:
        text(icon("triangle-exclamation"), theme.WARNING)
        imgui.same_line()
        text(warning, wrap=True)
    return button_row([tr("Close")]) is not None
