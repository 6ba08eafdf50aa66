"""What the log of the experiment says of each mechanic."""

from collections.abc import Iterator
from pathlib import Path
from typing import Final, Literal, NamedTuple

from sandbox.features.experiment.trials import Trial, trials, unrecorded_mechanics
from sandbox.features.game.logs.game_log import read_log
from sandbox.features.game.logs.log_result import LogComparison, with_expectations
from sandbox.features.game.logs.pack_comparison import compare_pack_run
from sandbox.files.errors import SceneError, in_file
from sandbox.scene.saving import scene_text
from sandbox.scene.schema.names import read_version
from sandbox.text import phrase, tr

Verdict = Literal["differs", "agrees", "not reached", "no scene"]
VERDICT_WORDS: Final[dict[Verdict, str]] = {
    "differs": phrase("DIFFERS"), "agrees": phrase("agrees"), "not reached": phrase("not reached"),
    "no scene": phrase("no scene can show it"),
}  # fmt: skip


class MechanicRow(NamedTuple):
    key: str
    title: str
    verdict: Verdict
    scenes: list[str]  # Those that gave the verdict.


class Results(NamedTuple):
    version: str
    rows: list[MechanicRow]
    compared: list[tuple[Trial, LogComparison]]
    warnings: list[str]

    @property
    def differences(self) -> list[str]:
        return [f"{trial.name}: {found.sentence}" for trial, found in self.compared if found.difference]

    @property
    def summary(self) -> str:
        return tr("{version}: {agree} of {count} scenes agree with the game to the last bit.", version=self.version,
                  agree=len(self.compared) - len(self.differences), count=len(self.compared))  # fmt: skip

    def scene_files(self) -> Iterator[tuple[str, str]]:
        """By name, each scene with the game's values as its expectations."""
        for trial, found in self.compared:
            yield f"{trial.name}.toml", scene_text(with_expectations(trial.scene, found))


def read_results(path: Path) -> Results:
    """Of a scene that ran twice, the last run counts."""
    runs = {run.scene_name: run for run in read_log(path).runs if run.scene_name}
    with in_file(path):
        if not runs:
            fix = tr("Run the pack of the experiment in the game, and use the client's logs/latest.log.")
            raise SceneError(tr("The log has no scene of the experiment."), fix=fix)
        version = read_version(max(runs.values(), key=lambda run: run.first_line).version, ())
        chosen = trials(version)
        played = [trial for trial in chosen if trial.name in runs and runs[trial.name].version == version]
        if not played:
            raise SceneError(tr("The log has no scene of the experiment."), fix=tr("Export its pack again."))
        exact = [trial._replace(scene=trial.scene.with_data(trial.scene.data | {"tolerance": 0})) for trial in played]
        compared = [(trial, compare_pack_run(trial.scene, runs[trial.name])) for trial in exact]
    warnings = [f"{trial.name}: {warning}" for trial, found in compared for warning in found.warnings]
    if missing := [trial.name for trial in chosen if trial not in played]:
        warnings.append(tr("The log lacks these scenes: {names}.", names=", ".join(missing)))
    rows = [_row(key, title, chosen, compared) for key, title in unrecorded_mechanics().items()]
    return Results(version, rows, compared, warnings)


def _row(key: str, title: str, chosen: list[Trial], compared: list[tuple[Trial, LogComparison]]) -> MechanicRow:
    """Only a scene's first difference is evidence. It counts against what acted on that entity then, or just before."""
    scenes: dict[Verdict, list[str]] = {"differs": [], "agrees": []}
    for trial, found in compared:
        seen, miss = [sighting for sighting in trial.sightings if sighting.mechanic == key], found.difference
        if miss and any(one.id == miss.id and miss.tick - 1 <= one.tick <= miss.tick for one in seen):
            scenes["differs"].append(trial.name)
        elif any(one.tick <= (miss.tick - 2 if miss else found.last_tick) for one in seen):
            scenes["agrees"].append(trial.name)
    scenes["not reached"] = [trial.name for trial in chosen if any(one.mechanic == key for one in trial.sightings)]
    verdict: Verdict = next((verdict for verdict, names in scenes.items() if names), "no scene")
    return MechanicRow(key, title, verdict, scenes.get(verdict, []))
