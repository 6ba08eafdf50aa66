"""A log of any kind, and all that can be done with it. `compare_with_log` is the one call for comparing."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from sandbox.features.game.logs.log_result import LogComparison
from sandbox.features.game.logs.mod_lines import read_tracks
from sandbox.features.game.logs.pack_comparison import compare_pack_run
from sandbox.features.game.logs.pack_lines import MARKER, PackRun, read_runs
from sandbox.features.game.logs.track_comparison import compare_tracks
from sandbox.features.game.logs.tracks import Track
from sandbox.files.errors import SceneError, in_file
from sandbox.files.reading import decode, read_bytes
from sandbox.formats.nbt.binary import unzipped
from sandbox.scene import Scene
from sandbox.text import tr

LOG_SUFFIXES: Final = (".log", ".txt", ".gz")
# Mods write in encodings of their own, but our numbers are ASCII. UTF-16 with no mark reads as that, among zero bytes.
_ENCODINGS: Final = ("utf_8", "utf_16", "gb18030", "cp1252", "latin_1")
_STYLE: Final = re.compile(r"Â?§[0-9a-fk-or]|\x1b\[[0-9;]*m", re.IGNORECASE)
_LONGEST_LINE: Final = 200_000


@dataclass(frozen=True)
class GameLog:
    runs: list[PackRun]  # Of our data packs.
    tracks: list[Track]  # Of other loggers.

    def compare(self, scene: Scene) -> LogComparison:
        """A data pack's lines are exact, so they win if they are about this scene."""
        run = self._run_of(scene)
        return compare_pack_run(scene, run, len(self.runs)) if run else compare_tracks(scene, self.tracks)[0]

    def plain_text(self, scene: Scene, new_ids: Mapping[str, str]) -> str:
        """Only what `compare` uses, as a log that holds no name but those of `new_ids`."""
        run = self._run_of(scene)
        used = [] if run else compare_tracks(scene, self.tracks)[1]
        lines = run.plain_lines(new_ids) if run else [line for track in used for line in track.plain_lines]
        return "".join(f"{line}\n" for line in lines)

    def _run_of(self, scene: Scene) -> PackRun | None:
        named = [run for run in self.runs if scene.path and run.scene_name == scene.path.stem]
        run = next(reversed(named or self.runs), None)
        return None if run and self.tracks and not run.samples.keys() & scene.kinds.keys() else run


def compare_with_log(scene: Scene, path: Path | str) -> LogComparison:
    log = read_log(Path(path))
    with in_file(Path(path)):
        return log.compare(scene)


def read_log(path: Path) -> GameLog:
    """It may be gzipped, as the game archives it."""
    raw = read_bytes(path)
    with in_file(path):
        return parse_log(decode(unzipped(raw), "", _ENCODINGS).text)


def parse_log(text: str) -> GameLog:
    # The game logs a message of several lines as one, with "\n" written out.
    lines = [
        (number, part)
        for number, line in enumerate(text.replace("\0", "").split("\n"), 1)
        for part in _STYLE.sub("", line[:_LONGEST_LINE]).replace("−", "-").split("\\n" if "{" not in line else "\n")
    ]
    ours = [line for line in lines if MARKER in line[1].lower()]
    log = GameLog(read_runs(ours), read_tracks(line for line in lines if MARKER not in line[1].lower()))
    if not (log.runs or log.tracks):
        fix = tr(
            "Use the client's logs/latest.log, after running an exported data pack, "
            '"/log projectiles full", "/log tnt", "/log explosions", "/log movement" or "/data get entity".'
        )
        raise SceneError(tr("The log has no positions of entities."), fix=fix)
    return log
