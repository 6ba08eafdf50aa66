"""Reading and writing servers' files."""

from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from sandbox.physics.combat.profile import VANILLA
from sandbox.scene.knockback.server_files import SERVER_SUFFIXES, AmbiguousServer, read_server_file
from sandbox.scene.knockback.server_writing import server_text, write_server_file
from sandbox.scene.knockback.servers import PROFILE_NAME, SERVERS
from sandbox.text import tr
from sandbox.ui import theme
from sandbox.ui.feature import Dialog
from sandbox.ui.features.knockback.bench import Bench, Entry, Source
from sandbox.ui.state import ViewerState
from sandbox.ui.theme import px
from sandbox.ui.widgets import button_row, choice, font, note, question, text
from sandbox.ui.widgets.files import choose_file


def choose_server_file(state: ViewerState, bench: Bench) -> None:
    choose_file(state, tr("Read a server's file"), SERVER_SUFFIXES, partial(open_server_file, state, bench))


def open_server_file(state: ViewerState, bench: Bench, path: Path, server: str | None = None) -> None:
    """Profiles that were read from it before, and not tuned since, are refreshed in place."""
    untuned = {entry.source: entry for entry in bench.entries if entry.profile == entry.original}
    try:
        found = read_server_file(path, server)
    except AmbiguousServer as error:
        names = ("windspigot", "nachospigot")
        answers = {SERVERS[name].title: partial(open_server_file, state, bench, path, name) for name in names}
        state.show(question(tr("Which server is it?"), error.problem, answers))
        return
    names_in_order = sorted(found.profiles, key=lambda name: name != found.current)
    added = []
    for name in names_in_order:
        source, profile = Source(path.absolute(), found.server, name), found.profiles[name].profile
        if source not in untuned and bench.is_full:
            state.messages.warning(tr('There is no room for the profile "{name}".', name=name))
            continue
        entry = untuned.get(source) or bench.add(path.stem if name == "default" else name, profile)
        entry.profile = entry.original = profile
        entry.source, entry.remarks = source, found.profiles[name].remarks()
        added.append(entry)
    bench.selected = added[0] if added else bench.selected
    state.settings.set("knockback.server", found.server)
    state.messages.info(tr("Read {file} as {server}.", file=path.name, server=SERVERS[found.server].title))


def show_export(state: ViewerState, entry: Entry) -> None:
    state.show(Dialog(tr("Write to a server's file"), _Export(state, entry).draw, width=480))


class _Export:
    def __init__(self, state: ViewerState, entry: Entry) -> None:
        self.state, self.entry, self.profile = state, entry, entry.profile or VANILLA
        remembered = state.settings.get("knockback.server", "windspigot")
        self.server = entry.source.server if entry.source else remembered if remembered in SERVERS else "windspigot"
        self.name = entry.source.name if entry.source else entry.name
        self.done = False
        self._previewed: object = None
        self._text, self._remarks = "", list[str]()

    @property
    def profile_name(self) -> str | None:
        source = self.entry.source
        if PROFILE_NAME in SERVERS[self.server].place:
            return self.name.strip() or None
        return source.name if source and source.server == self.server else None

    def draw(self) -> bool:
        self.server = choice(tr("Server"), self.server, {key: each.title for key, each in SERVERS.items()}, px(240))
        if PROFILE_NAME in SERVERS[self.server].place:
            imgui.set_next_item_width(px(240))
            self.name = imgui.input_text(tr("Profile"), self.name)[1]
        if (key := (self.server, self.profile_name)) != self._previewed:
            (self._text, self._remarks), self._previewed = server_text(self.profile, *key), key
        with font("mono", theme.SMALL_FONT_SIZE):
            imgui.input_text_multiline("##preview", self._text, (-1, px(200)), imgui.InputTextFlags_.read_only)
        for remark in self._remarks:
            text(remark, theme.WARNING, wrap=True)
        note(tr("In a file that exists, only these settings change. Its other keys and its comments stay."))
        clicked = button_row([tr("Choose the file…"), tr("Copy"), tr("Cancel")])
        if clicked == tr("Copy"):
            imgui.set_clipboard_text(self._text)
        elif clicked == tr("Choose the file…"):
            source, server = self.entry.source, SERVERS[self.server]
            suggested = source.path if source and source.server == self.server else server.file
            suffixes = (".json",) if server.is_json else (".yml", ".yaml")
            choose_file(self.state, tr("Write to a server's file"), suffixes, self._write, suggested, updates=True)
        return self.done or clicked in (tr("Copy"), tr("Cancel"))

    def _write(self, path: Path) -> None:
        for remark in write_server_file(path, self.profile, self.server, self.profile_name):
            self.state.messages.warning(remark)
        self.state.messages.info(tr("Wrote {file}.", file=path.name))
        self.state.settings.set("knockback.server", self.server)
        self.entry.original, self.done = self.entry.profile, True
