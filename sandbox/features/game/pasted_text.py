"""Finding blocks and entities in text from F3+I, F3+C, `/fill` and `/data get`, whatever surrounds them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from sandbox.files.errors import SceneError
from sandbox.formats.game_data.read_entities import entity_type_name, numbers
from sandbox.formats.nbt.snbt import UnreadableText, parse_snbt_at
from sandbox.formats.nbt.tags import Compound, Float
from sandbox.formats.nbt.typed_values import whole_triple
from sandbox.physics.core.geometry import Cell
from sandbox.physics.state.entity_kinds import find_entity_kind
from sandbox.text import tr

MAX_PASTE_CHARACTERS = 2_000_000

_NUMBER = r"[-+]?(?:\d{1,20}(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d{1,3})?"
_XYZ = rf"(?P<xyz>{_NUMBER}\s+{_NUMBER}\s+{_NUMBER})"
_NAME = r"(?P<name>[\w:./-]+)"
_SETBLOCK = re.compile(rf"setblock\s+{_XYZ}\s+(?P<state>{_NAME}(?:\[[^\[\]]*\])?)")
_FILL = re.compile(rf"fill\s+(?P<xyz>{_NUMBER}(?:\s+{_NUMBER}){{5}})\s+(?P<state>{_NAME}(?:\[[^\[\]]*\])?)")
_FILL_MODE = re.compile(
    r"[ \t]+(hollow|outline|keep|replace|destroy|strict)\b(?:[ \t]+(#?[\w:./-]+(?:\[[^\[\]]*\])?))?"
)
_SUMMON = re.compile(rf"summon\s+{_NAME}\s+{_XYZ}")
_TELEPORT = re.compile(
    rf"(?:tp|teleport)\s+(?:@\w|\w*[A-Za-z]\w*)\s+{_XYZ}(?:[ \t]+(?P<angles>{_NUMBER}\s+{_NUMBER}))?"
)
# A paste that is cut at its ends is still good for these fields.
_FIELD = re.compile(r"(Pos|Motion|Rotation|OnGround|NoGravity|Health|[Ff]use|power)\s*:\s*")
_START = re.compile(r"(?<![A-Za-z])(?:setblock|fill|summon|tp|teleport)\s|\b" + _FIELD.pattern + r"|[{\[]")
_NBT_FOLLOWS = re.compile(r"[ \t]*(?=\{)")
_COLOUR_CODE = re.compile(r"§.|\x1b\[[0-9;]*m")
_LEAD_IN = re.compile(r"(?:.*\]:? )?(.*?) ?(?:has the following entity data|拥有以下实体数据)")

_TYPES_BY_FIELD = {
    "abilities": "player", "ShowArms": "armor_stand", "IsBaby": "zombie", "VillagerData": "villager",
    "PickupDelay": "item", "DropItem": "falling_block", "ExplosionRadius": "creeper", "fuse": "tnt", "Fuse": "tnt",
}  # fmt: skip
_TYPES_BY_NAME = {
    "primed_tnt": "tnt", "thrown_ender_pearl": "ender_pearl", "thrown_egg": "egg",
    "thrown_bottle_o'_enchanting": "experience_bottle", "末影珍珠": "ender_pearl", "掷出的末影珍珠": "ender_pearl",
    "被激活的tnt": "tnt", "盔甲架": "armor_stand", "矿车": "minecart", "雪球": "snowball", "箭": "arrow",
    "风弹": "wind_charge",
}  # fmt: skip


@dataclass(frozen=True)
class PastedBlock:
    cell: Cell
    state: str | None  # `/data get block` does not give it.
    nbt: Compound
    corner: Cell | None = None  # The other one, for `/fill`.
    mode: str = "replace"
    only: str = ""  # The block that `replace` replaces.


@dataclass(frozen=True)
class PastedEntity:
    """`nbt` has `Pos` if the text gave a position."""

    nbt: Compound
    type: str | None = None
    type_is_guess: bool = True
    rounded: bool = False  # F3+I and F3+C give two decimals.
    bare_vector: bool = False  # Three numbers that may be `Pos` or `Motion`. They are kept as `Pos`.
    name: str = field(default="", compare=False)


Pasted = PastedBlock | PastedEntity


def parse_paste(text: str) -> list[Pasted]:
    """All that the text describes, in order. Raises `SceneError` if that is nothing."""
    if len(text) > MAX_PASTE_CHARACTERS:
        raise SceneError(tr("The text is too long to paste."), fix=tr("Copy only the lines that you need."))
    found = list(_Scanner(_COLOUR_CODE.sub("", text).replace("−", "-")).things())
    if not found:
        fix = tr("Copy with F3+I or F3+C in the game, or the answer to /data get entity. Coordinates cannot use ~.")
        raise SceneError(tr("No block or entity was found in the text."), fix=fix)
    return found


class _Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.rereads = 0  # Characters read in vain. Brackets that never close could make that take minutes.

    def things(self) -> Iterator[Pasted]:
        fragment: Compound = {}
        while self.rereads < MAX_PASTE_CHARACTERS and (start := _START.search(self.text, self.at)):
            lead_in = self.text[max(self.at, start.start() - 300) : start.start()].rpartition("\n")[2]
            self.at = start.end()
            if start[1]:
                if start[1] in fragment:
                    yield from _entity_in(fragment, "")
                    fragment = {}
                if (value := self.value(start.end())) is not None:
                    fragment[start[1]] = value
            elif start[0] in "{[":
                yield from _things_in(self.value(start.start()), lead_in)
            else:
                yield from self.command(start.start())
        yield from _entity_in(fragment, "")

    def value(self, start: int) -> Any:
        try:
            value, self.at = parse_snbt_at(self.text, start)
        except UnreadableText as error:
            self.rereads += error.at - start
            return None
        return value

    def command(self, start: int) -> Iterator[Pasted]:
        found = next(
            filter(None, (one.match(self.text, start) for one in (_SETBLOCK, _FILL, _SUMMON, _TELEPORT))), None
        )
        if found is None:
            return
        self.at, words = found.end(), found["xyz"].split()
        nbt: Compound = {}
        if follows := _NBT_FOLLOWS.match(self.text, self.at):
            nbt, self.at = parse_snbt_at(self.text, follows.end())
        if found.re in (_SETBLOCK, _FILL):
            x, y, z, *rest = (int(min(max(float(word), -1e9), 1e9) // 1) for word in words)
            mode = _FILL_MODE.match(self.text, self.at) if rest else None
            how = (mode[1], (mode[2] or "") * (mode[1] == "replace")) if mode else ()
            yield PastedBlock((x, y, z), found["state"], nbt, (rest[0], rest[1], rest[2]) if rest else None, *how)
            return
        # The game centres a whole x or z in its block.
        pos = [float(word) + (0.5 if axis != 1 and "." not in word else 0.0) for axis, word in enumerate(words)]
        rounded = all(len(word.partition(".")[2]) == 2 for word in words)
        if found.re is _SUMMON:
            yield PastedEntity(nbt | {"Pos": pos}, entity_type_name(found["name"], nbt), False, rounded)
        else:
            angles = {"Rotation": [Float(word) for word in found["angles"].split()]} if found["angles"] else {}
            yield PastedEntity({"Pos": pos} | angles, "player", True, rounded)


def _things_in(value: Any, lead_in: str) -> Iterator[Pasted]:
    if isinstance(value, list) and len(value) == 3 and all(type(part) is float for part in value):
        name = _name_in(lead_in)
        yield PastedEntity({"Pos": value}, _type_named(name), bare_vector=True, name=name)
    elif isinstance(value, dict):
        if all(isinstance(value.get(axis), int) for axis in "xyz"):
            yield PastedBlock(whole_triple(value, ""), None, value)
        else:
            yield from _entity_in(value, _name_in(lead_in))


def _entity_in(nbt: Compound, name: str) -> Iterator[PastedEntity]:
    if not (numbers(nbt.get("Pos"), 3) or numbers(nbt.get("Motion"), 3)):
        return
    if isinstance(nbt.get("id"), str):
        yield PastedEntity(nbt, entity_type_name(nbt["id"], nbt), False, name=name)
        return
    # `/data get entity` does not print the type.
    by_field = next((kind for key, kind in _TYPES_BY_FIELD.items() if key in nbt), None)
    by_name = None if by_field == "player" or "CustomName" in nbt else _type_named(name)
    yield PastedEntity(nbt, by_name or by_field, name=name)


def _name_in(lead_in: str) -> str:
    found = _LEAD_IN.match(lead_in)
    return found[1].strip() if found else ""


def _type_named(name: str) -> str | None:
    word = name.lower().replace(" ", "_")
    vehicle, _, load = word.partition("_with_")
    wood, _, hull = vehicle.rpartition("_")
    word = "_".join(filter(None, (wood, load, hull))) if load else _TYPES_BY_NAME.get(word, word)
    return word if find_entity_kind(word) else None
