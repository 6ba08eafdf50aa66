"""A data pack that rebuilds a scene in the game, plays its actions and logs every tick.

All of it runs from the tick function, which the game calls just before it ticks the world. So step N logs
"tick N" and then applies the actions of tick N + 1. Negative steps wait for chunks, clear and build.

No text of the scene's reaches a command: entities go by number, and only known names are written.
"""

import json
from pathlib import Path

from sandbox.analysis.moments import with_fixed_ticks
from sandbox.features.game.datapack.action_commands import Director
from sandbox.features.game.datapack.build_commands import build_commands, clear_commands, warn_of_blocks
from sandbox.features.game.datapack.cast import ALL, RUNNER_TAG, Cast
from sandbox.features.game.datapack.dimension_commands import forced_chunks, forceload, run_in
from sandbox.features.game.datapack.rehearsal import rehearse
from sandbox.features.game.logs.pack_lines import MARKER, log_label
from sandbox.files.errors import SceneError
from sandbox.files.writing import write_archive
from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.game_data.versions import since
from sandbox.scene.model import Scene
from sandbox.text import tr

# From each release on. The first that can print NBT in chat is 1.14.
PACK_FORMATS: dict[str, int | list[int]] = {
    "1.14": 4, "1.15": 5, "1.16.2": 6, "1.17": 7, "1.18": 8, "1.18.2": 9, "1.19": 10, "1.19.4": 12, "1.20": 15,
    "1.20.2": 18, "1.20.3": 26, "1.20.5": 41, "1.21": 48, "1.21.2": 57, "1.21.4": 61, "1.21.5": 71, "1.21.6": 80,
    "1.21.7": 81, "1.21.9": [88, 0], "1.21.11": [94, 1], "26.1": [101, 1], "26.2": [107, 1], "26.3": [121, 0],
}  # fmt: skip
COMMANDS_PER_STEP = 20_000  # The game stops after 65,536 in one go.
CHUNK_LOADING_STEPS = 60
MAX_LOGGED_ENTITIES = 500

_STEP, RUNNING = "#step sandbox", "#running sandbox"
Functions = dict[str, list[str]]


def write_data_pack(scene: Scene, path: Path) -> list[str]:
    """Returns warnings of what the game cannot reproduce."""
    files, warnings = data_pack_files(scene)
    write_archive(path, files)
    return warnings


def require_pack_version(scene: Scene) -> None:
    if not since(scene.version, "1.14"):
        problem = tr("A data pack that logs positions needs 1.14 or later, not {version}.", version=scene.version)
        raise SceneError(problem, str(scene.path or ""), fix=tr("Choose a later version, or copy entities as /summon."))


def data_pack_files(scene: Scene) -> tuple[dict[str, str], list[str]]:
    require_pack_version(scene)
    remarks = Remarks()
    return pack_files(scene_functions(scene, remarks), scene.version, scene.title), remarks.sentences()


def pack_files(functions: Functions, version: str, title: str) -> dict[str, str]:
    folder = "function" if since(version, "1.21") else "functions"
    number = next(PACK_FORMATS[release] for release in reversed(PACK_FORMATS) if since(version, release))
    formats = {"pack_format": number} if isinstance(number, int) else {"min_format": number, "max_format": number}
    metadata = {"description": f"{title[:100]}\n/function sandbox:run".strip(), **formats}
    files = {
        "pack.mcmeta": json.dumps({"pack": metadata}, indent=2),
        f"data/minecraft/tags/{folder}/tick.json": json.dumps({"values": ["sandbox:tick"]}),
    }
    for name, commands in functions.items():
        files[f"data/sandbox/{folder}/{name}.mcfunction"] = "".join(f"{command}\n" for command in commands)
    return files


def scene_functions(scene: Scene, remarks: Remarks, name: str = "") -> Functions:
    """The log gives the `name`, to tell the scenes of one pack apart."""
    if any("when" in action.keys for action in scene.setup.actions):
        remarks.add(tr("Actions that wait get the ticks in which they run here."))
        scene = with_fixed_ticks(scene)
    rehearsal = rehearse(scene)
    cast = Cast(scene, remarks)
    director = Director(scene, rehearsal, cast, remarks)
    chunks, let_go = forced_chunks(scene.setup, rehearsal.chunks, remarks)
    clearing, building = list[str](), list[str]()
    for dimension, changed in rehearsal.changed_cells.items():
        side = scene.seen_from(dimension)
        warn_of_blocks(side, remarks)
        clearing += run_in(dimension, clear_commands(side.setup.blocks, changed, scene.version))
        building += run_in(dimension, build_commands(side, remarks))
    *early, last = _in_steps(building) or [[]]
    preparation = _in_steps(clearing) + early
    before_log = dict(enumerate(preparation, -len(preparation)))
    before_log[0] = [*last, *director.preparation, *cast.opening_commands(), *director.commands.get(0, [])]
    before_log[0] += forceload("remove", let_go)
    after_log = {tick - 1: commands for tick, commands in director.commands.items() if 0 < tick <= scene.ticks}
    if len(before_log[0]) > 3 * COMMANDS_PER_STEP:
        remarks.add(tr("The pack runs more commands at once than the game allows. Raise its limit on command chains."))
    functions: Functions = {}

    def dispatch(prefix: str, steps: dict[int, list[str]], numbered_from: int) -> list[str]:
        functions.update({f"{prefix}/{step - numbered_from}": steps[step] for step in steps})
        return [_at_step(step, f"function sandbox:{prefix}/{step - numbered_from}") for step in sorted(steps)]

    functions["run"] = [
        "scoreboard objectives add sandbox dummy",
        f"kill {ALL}",
        f"tag @a remove {RUNNER_TAG}",
        f"tag @s add {RUNNER_TAG}",
        *forceload("add", chunks),
        f"scoreboard players set {_STEP} {-len(preparation) - CHUNK_LOADING_STEPS}",
        f"scoreboard players set {RUNNING} 1",
        _say({"text": f"{MARKER} start {scene.version} {log_label(name)}".strip()}),
    ]
    functions["stop"] = [
        f"scoreboard players set {RUNNING} 0",
        f"kill {ALL}",
        *forceload("remove", chunks),
    ]
    functions["tick"] = [f"execute if score {RUNNING} matches 1 run function sandbox:step"]
    functions["step"] = [
        *dispatch("build", before_log, -len(preparation)),
        _at_step("0..", "function sandbox:log"),
        *dispatch("actions", after_log, -1),
        _at_step(scene.ticks, _say({"text": f"{MARKER} end {scene.ticks}"})),
        _at_step(scene.ticks, f"scoreboard players set {RUNNING} 0"),
        f"scoreboard players add {_STEP} 1",
    ]
    functions["log"] = _log_commands(cast, remarks)
    return functions


def _in_steps(commands: list[str]) -> list[list[str]]:
    """The last step is the fullest, so that as much as can be is placed in the tick when the run begins."""
    ends = range(len(commands), 0, -COMMANDS_PER_STEP)
    return [commands[max(end - COMMANDS_PER_STEP, 0) : end] for end in reversed(ends)]


def _at_step(step: int | str, command: str) -> str:
    return f"execute if score {_STEP} matches {step} run {command}"


def _say(*parts: dict[str, object]) -> str:
    return f"tellraw @a {json.dumps(parts, separators=(',', ':'))}"


def _log_commands(cast: Cast, remarks: Remarks) -> list[str]:
    logged = cast.simulated_ids()
    if not logged:
        remarks.add(tr("The scene has no entity that the pack can log."))
    if len(logged) > MAX_LOGGED_ENTITIES:
        remarks.add(tr("Only the first {count} entities are logged.", count=MAX_LOGGED_ENTITIES))
    commands = []
    for entity_id in logged[:MAX_LOGGED_ENTITIES]:
        parts: list[dict[str, object]] = [
            {"text": f"{MARKER} "},
            {"score": {"name": "#step", "objective": "sandbox"}},
            {"text": f" {log_label(entity_id)}"},
        ]
        for field in ("Pos", "Motion", "OnGround"):
            parts += [{"text": " "}, {"nbt": field, "entity": "@s"}]
        commands.append(f"execute as {cast.selector(entity_id)} run {_say(*parts)}")
    return commands
