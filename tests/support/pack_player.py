"""Plays an exported data pack as the game would, with our physics in place of the game's.

It reads nothing but the zip, and refuses any command that it does not know.
"""

import json
import re
import zipfile
from decimal import Decimal

from sandbox.features.game.datapack import write_data_pack
from sandbox.features.game.pasted_text import parse_paste
from sandbox.features.game.pasting import paste_into
from sandbox.formats.nbt.snbt import parse_snbt
from sandbox.physics.tick.phases import run_tick, start_world
from sandbox.scene import load

NO_EFFECT_HERE = (
    "scoreboard objectives add",
    "kill @e[",
    "tag @",
    "tp @a[",
    "execute in minecraft:overworld run forceload",
)
CELL = r"(-?\d+) (-?\d+) (-?\d+)"
STATE = r"minecraft:[a-z_]+(?:\[[a-z0-9_=,]+\])?"
TAGGED = r"@[ae]\[tag=([\w.]+),limit=1\]"


def java_double(value):
    """`Double.toString`, with NBT's suffix."""
    if value == 0 or 1e-3 <= abs(value) < 1e7:
        return f"{value!r}d"
    digits, exponent = f"{Decimal(repr(value)).normalize():E}".split("E")
    return f"{digits if '.' in digits else digits + '.0'}E{int(exponent)}d"


class PackPlayer:
    def __init__(self, path, version):
        with zipfile.ZipFile(path) as pack:
            self.files = {name: pack.read(name).decode() for name in pack.namelist()}
        self.folder = "functions" if "data/minecraft/tags/functions/tick.json" in self.files else "function"
        self.data = {"version": version, "blocks": [], "entities": [], "actions": []}
        self.scores, self.chat, self.step, self.logged = {}, [], -1, False
        self.run("function sandbox:run")
        while self.scores["#running"]:
            self.step = self.scores["#step"]
            self.logged = False
            for name in json.loads(self.files[f"data/minecraft/tags/{self.folder}/tick.json"])["values"]:
                self.run(f"function {name}")
        self.scene = load(self.data)

    def run(self, command):
        if found := re.fullmatch(r"function sandbox:([\w/]+)", command):
            self.logged = self.logged or found[1] == "log"
            for line in self.files[f"data/sandbox/{self.folder}/{found[1]}.mcfunction"].splitlines():
                self.run(line)
        elif found := re.fullmatch(r"execute if score (#\w+) sandbox matches (-?\d+)(\.\.)? run (.*)", command):
            score, wanted = self.scores[found[1]], int(found[2])
            if score == wanted or (found[3] and score > wanted):
                self.run(found[4])
        elif found := re.fullmatch(r"scoreboard players (set|add) (#\w+) sandbox (-?\d+)", command):
            self.scores[found[2]] = int(found[3]) + (self.scores[found[2]] if found[1] == "add" else 0)
        elif found := re.fullmatch(rf"(?:execute as {TAGGED} run )?tellraw @a (.*)", command):
            self.chat.append((self.step, found[1], json.loads(found[2])))
        elif not command.startswith(NO_EFFECT_HERE):
            self.change_world(command.removesuffix(" strict"))

    def change_world(self, command):
        if found := re.fullmatch(rf"fill {CELL} {CELL} ({STATE})", command):
            numbers = [int(word) for word in found.groups()[:6]]
            assert (numbers[3] - numbers[0] + 1) * (numbers[4] - numbers[1] + 1) * (
                numbers[5] - numbers[2] + 1
            ) <= 32768
            self.data["blocks"].append({"from": numbers[:3], "to": numbers[3:], "state": found[7]})
        elif re.fullmatch(rf"setblock {CELL} {STATE}(\{{.*\}})?", command):
            self.add("blocks", "set_block", self.pasted(command)["blocks"][0])
        elif re.fullmatch(r"summon minecraft:[a-z_]+( -?\d+\.\d+){3} \{.*\}", command):
            tag = parse_snbt(command[command.index("{") :])["Tags"][-1]
            self.add("entities", "spawn", self.pasted(command)["entities"][0] | {"id": tag})
        elif found := re.fullmatch(rf"data merge entity {TAGGED} (.*)", command):
            names = {"Pos": "pos", "Motion": "vel", "fuse": "fuse"}
            keys = {names[field]: value for field, value in json.loads(json.dumps(parse_snbt(found[2]))).items()}
            self.data["actions"].append({"tick": self.step + self.logged, "do": "set", "id": found[1]} | keys)
        else:
            assert re.fullmatch(rf"data modify entity {TAGGED} Owner set from entity {TAGGED} UUID", command), command

    def pasted(self, command):
        return paste_into(load({}), parse_paste(command)).data

    def add(self, listing, do, entry):
        if self.logged:
            self.data["actions"].append({"tick": self.step + 1, "do": do} | entry)
        else:
            self.data[listing].append(entry)

    def log(self):
        world, lines = start_world(self.scene.setup), ["[10:00:00] [Render thread/INFO]: Loaded 7 recipes"]
        for step, tag, parts in self.chat:
            while world.time < step:
                run_tick(world)
            if tag is None or tag in world.entities:
                message = "".join(self.printed(part, step, world.entities.get(tag)) for part in parts)
                lines.append(f"[10:00:01] [Render thread/INFO]: [System] [CHAT] {message}")
        return "\n".join(lines) + "\n"

    def printed(self, part, step, entity):
        if "nbt" not in part:
            return str(step) if part.get("score") == {"name": "#step", "objective": "sandbox"} else part["text"]
        if part["nbt"] == "OnGround":
            return f"{int(entity.on_ground)}b"
        vectors = {"Pos": (entity.x, entity.y, entity.z), "Motion": (entity.vx, entity.vy, entity.vz)}
        return f"[{','.join(map(java_double, vectors[part['nbt']]))}]"


SLIDE = {
    "ticks": 12,
    "blocks": [{"from": [-20, 63, -3], "to": [20, 63, 3], "state": "ice"}],
    "entities": [
        {"id": "滑块 1", "type": "armor_stand", "pos": [0.1, 64.3, 0.5], "vel": [0.3, 0, 0.01]},
        {"id": "ball", "type": "snowball", "pos": [5.5, 65, 2.5], "vel": [1e-5, -0.2, 0]},
    ],
}


def logged_by_the_pack(scene, folder):
    write_data_pack(scene, folder / "pack.zip")
    (folder / "latest.log").write_text(PackPlayer(folder / "pack.zip", scene.version).log(), encoding="utf-8")
    return folder / "latest.log"
