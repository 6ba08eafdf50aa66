"""A scene's actions as commands."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from sandbox.features.game.datapack.build_commands import can_be_placed, cell_text, without_updates
from sandbox.features.game.datapack.cast import TAG, Cast
from sandbox.features.game.datapack.dimension_commands import run_in
from sandbox.features.game.datapack.rehearsal import Rehearsal
from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.game_data.versions import since
from sandbox.formats.game_data.write_blocks import state_text
from sandbox.formats.game_data.write_entities import coordinates
from sandbox.formats.nbt.snbt import to_snbt
from sandbox.formats.nbt.tags import Byte, Compound, Float, Short
from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.geometry import DIRECTION_BY_NAME, Cell
from sandbox.physics.gameplay.explosions.tnt import TNT_POWER
from sandbox.physics.gameplay.pistons.resolver import STICKY
from sandbox.physics.gameplay.pistons.stroke import PISTONS
from sandbox.physics.state.setup import copy_ids
from sandbox.scene.model import Scene
from sandbox.text import point, tr

Keys = Mapping[str, Any]
_LONGEST_FUSE = 32767
_WAITING_HEIGHT = 4000.0


def _beside(cell: Cell, side: str) -> Cell:
    return DIRECTION_BY_NAME[side].step(cell)


def _is_plain_cube(state: BlockState) -> bool:
    """One that a redstone block can replace with no change to how entities move on it."""
    block = state.type
    ordinary = abs(block.slipperiness - 0.6) < 1e-6 and not (block.block_entity or block.bounce or state.has_contact)
    return state.shape.is_cube and ordinary and not state.properties and state.name not in ("redstone_block", "tnt")


class Director:
    """`commands` take effect before the tick that they are listed under. `preparation` precedes the entities."""

    def __init__(self, scene: Scene, rehearsal: Rehearsal, cast: Cast, remarks: Remarks) -> None:
        self.scene, self.rehearsal, self.cast, self.remarks = scene, rehearsal, cast, remarks
        stores = {part.dimension: part.blocks.copy() for part in scene.setup.dimensions}
        self.dimension, self.blocks = scene.dimension, stores[scene.dimension]  # Of the action in hand.
        self.preparation: list[str] = []
        self.commands: dict[int, list[str]] = {}
        self._switches: dict[tuple[str, Cell], Cell | None] = {}
        self._turns: Counter[str] = Counter()
        self._blasts: Counter[int] = Counter()
        players: dict[str, Callable[[int, Keys], Iterator[str] | list[str]]] = {
            "extend": lambda _, keys: self._power(keys["pos"], True),
            "retract": lambda _, keys: self._power(keys["pos"], False),
            "set_block": self._set_block,
            "use": self._use,
            "turn_page": self._turn_page,
            "turn_frame": self._turn_frame,
            "spawn": self._spawn,
            "set": lambda _, keys: cast.change(keys["id"], keys),
            "throw": self._throw,
            "explode": self._explode,
        }
        for tick, do, keys in sorted(scene.setup.actions, key=lambda action: action.tick):
            if tick > scene.ticks:
                break
            self.dimension = keys.get("dimension", scene.dimension)
            self.blocks = stores[self.dimension]
            if do not in players:
                self._leave_out(do)
            elif commands := list(players[do](tick, keys)):
                # Those that name an entity place it themselves.
                self.commands.setdefault(tick, []).extend(
                    commands if "id" in keys else run_in(self.dimension, commands)
                )

    def _leave_out(self, do: str) -> None:
        self.remarks.add(tr("No command can play these actions, so they are left out:"), do)

    def _prepare(self, command: str) -> None:
        self.preparation += run_in(self.dimension, [command])

    def _place(self, cell: Cell, state: BlockState) -> str:
        return f"setblock {cell_text(cell)} {state_text(state, self.scene.version)}"

    def _set_block(self, _: int, keys: Keys) -> Iterator[str]:
        if not can_be_placed(keys["state"]):
            self._leave_out("set_block")
            return
        self.blocks.put(keys["pos"], keys["state"])
        mode = "" if self.scene.setup.block_updates else without_updates(self.scene.version)
        yield self._place(keys["pos"], keys["state"]) + mode

    def _power(self, piston: Cell, on: bool) -> Iterator[str]:
        """No command moves a piston, so a redstone block comes and goes beside it."""
        first = (self.dimension, piston) not in self._switches
        if first:
            self._switches[self.dimension, piston] = self._switch_for(piston)
        switch = self._switches[self.dimension, piston]
        if switch is None:
            self.remarks.add(tr("These pistons have no free side for a redstone block to work them:"), point(piston))
            return
        powering = f"setblock {cell_text(switch)} minecraft:redstone_block"
        if first:
            self.remarks.add(tr("Pistons are worked by redstone blocks, which the scene lacks, at:"), point(switch))
            if self.blocks.at(piston).flag("extended"):
                self._prepare(powering)
            else:
                self._prepare(self._place(switch, self.blocks.at(switch)))  # After an earlier run.
        yield powering if on else self._place(switch, self.blocks.at(switch))

    def _switch_for(self, piston: Cell) -> Cell | None:
        """Away from other pistons and from slime, and best in place of a cube or behind the piston."""
        base = self.blocks.at(piston)
        if base.name not in PISTONS:
            return None

        def drawbacks(side: str) -> tuple[int, bool, bool]:
            cell = _beside(piston, side)
            around = [_beside(cell, other) for other in DIRECTION_BY_NAME]
            # A piston also takes the power that reaches the cell above it.
            reached = {*around, *(_beside(near, "down") for near in around)} - {piston}
            disturbed = sum(self.blocks.at(near).name in PISTONS for near in reached)
            disturbed += sum(self.blocks.at(near).name in STICKY for near in around)
            return disturbed, self.blocks.at(cell).is_air, side != base.facing.opposite.name

        states = {side: self.blocks.at(_beside(piston, side)) for side in DIRECTION_BY_NAME if side != base.facing.name}
        free = [side for side, state in states.items() if state.is_air or _is_plain_cube(state)]
        return _beside(piston, min(free, key=drawbacks)) if free else None

    def _use(self, tick: int, keys: Keys) -> Iterator[str]:
        cell = keys["pos"]
        state = self.rehearsal.used.get((tick, self.dimension, cell))
        if state is None or state.is_air or not can_be_placed(state):
            self._leave_out("use")
            return
        if state.type.slots or state.name == "lectern":  # Placing it again would only empty it.
            self._leave_out(f"use {state.name}")
            return
        self.remarks.add(tr("A click is imitated with /setblock, which orders block updates differently:"), state.name)
        yield from self._switched(cell, state)
        if state.name.endswith("_button"):
            pressed_for = 20 if state.name in ("stone_button", "polished_blackstone_button") else 30
            release = self._switched(cell, state.with_value("powered", False))
            self.commands.setdefault(tick + pressed_for - 1, []).extend(run_in(self.dimension, release))

    def _switched(self, cell: Cell, state: BlockState) -> Iterator[str]:
        """A real click also updates all round the block behind. Replacing that block and back does the same."""
        yield self._place(cell, state)
        if state.name == "lever" or state.name.endswith("_button"):
            side = {"floor": "down", "ceiling": "up"}.get(state.properties["face"], state.facing.opposite.name)
            behind = _beside(cell, side)
            support = self.blocks.at(behind)
            if support.type.conducts is True and not support.type.block_entity:
                yield f"setblock {cell_text(behind)} minecraft:{'andesite' if support.name == 'stone' else 'stone'}"
                yield self._place(behind, support)

    def _turn_page(self, _: int, keys: Keys) -> Iterator[str]:
        self.remarks.add(tr("A page turned by a command gives no pulse:"), point(keys["pos"]))
        yield f"data merge block {cell_text(keys['pos'])} {{Page:{keys['page'] - 1}}}"

    def _turn_frame(self, _: int, keys: Keys) -> Iterator[str]:
        start: Keys = next((entity for entity in self.scene.setup.entities if entity["id"] == keys["id"]), {})
        self._turns[keys["id"]] += 1
        self.remarks.add(tr("A frame turned by a command may not update its comparator:"), keys["id"])
        yield from self.cast.change(keys["id"], {"rotation": start.get("rotation", 0) + self._turns[keys["id"]]})

    def _spawn(self, _: int, keys: Keys) -> Iterator[str]:
        for entity_id in copy_ids(keys["id"], keys.get("copies", 1)):
            yield from self.cast.summon(entity_id, keys)
            yield from self.cast.links(entity_id, keys)

    def _throw(self, _: int, keys: Keys) -> Iterator[str]:
        """The game's own throw is random, so the projectile is summoned as ours left the hand."""
        if keys["type"].family == "rocket":
            self._leave_out("throw firework_rocket")
        elif fields := self.rehearsal.thrown.get(keys["as"]):
            yield from self.cast.summon(
                keys["as"], {key: fields[key] for key in ("pos", "vel", "yaw", "pitch", "dimension")}
            )
            yield from self.cast.links(keys["as"], {"owner": keys["id"]})

    def _explode(self, tick: int, keys: Keys) -> Iterator[str]:
        """TNT summoned before every other entity ticks before them. It waits out of reach until it is due."""
        version, power = self.scene.version, keys.get("power", TNT_POWER)
        fuse = "fuse" if since(version, "1.20.3") else "Fuse"
        waiting: Compound = {fuse: Short(_LONGEST_FUSE), "NoGravity": Byte(1)}
        if power != TNT_POWER and since(version, "1.21.2"):
            waiting["explosion_power"] = Float(power)
        elif power != TNT_POWER:
            self.remarks.add(tr("No command can set these:"), "explode.power")
        if tick >= _LONGEST_FUSE:
            self._leave_out("explode")
            return
        x, y, z = map(float, keys["pos"])
        for _ in range(keys.get("copies", 1)):
            self._blasts[tick] += 1
            tag = f"{TAG}.blast{self._blasts.total()}"
            nbt = to_snbt(waiting | {"Tags": [TAG, tag]})
            self._prepare(f"summon minecraft:tnt {coordinates((x, _WAITING_HEIGHT, z))} {nbt}")
            yield f"data merge entity @e[tag={tag},limit=1] {to_snbt({'Pos': [x, y, z], fuse: Short(1)})}"
        if tick == 0:
            self.remarks.add(tr("A blast of tick 0 happens at the start of tick 1 in the game."))
        if self._blasts[tick] > 1:
            self.remarks.add(tr("Blasts are made by TNT, so those of one tick push each other before they go off."))
