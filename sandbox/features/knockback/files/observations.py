"""Observed hits, and the CSV that holds them."""

import math
import statistics
from collections.abc import Sequence
from pathlib import Path
from typing import Final

from sandbox.features.knockback.files.hit_log import read_log
from sandbox.features.knockback.files.hit_record import LONGEST_FLIGHT, WEAPONS, Hit, Observations, spell_lines
from sandbox.features.knockback.files.servers import bare
from sandbox.features.knockback.files.spreadsheet import Reading, Row, Spreadsheet
from sandbox.files.errors import SceneError, did_you_mean
from sandbox.files.reading import read_bytes
from sandbox.physics.core.geometry import Vec3, scaled
from sandbox.physics.gameplay.creatures.packet import UNITS_PER_BLOCK
from sandbox.text import language, tr
from sandbox.text.spreadsheets import csv_bytes, csv_rows

HIT_SUFFIXES: Final = (".csv", ".tsv", ".txt", ".log", ".gz")
_MOST_HITS: Final = 20_000
# The steps in which a 1.8 client is told of other players.
_CLIENT_STEPS: Final = {"yaw": 360.0 / 256.0} | {
    f"{who}_{axis}": 1 / 32 for who in ("attacker", "victim") for axis in "xz"
}
_CONDITIONS: Final = ("attacker_x", "attacker_z", "victim_x", "victim_z", "yaw", "sprint", "level", "on_ground")
_VELOCITY: Final = ("vel_x", "vel_y", "vel_z")
_PACKET: Final = ("packet_x", "packet_y", "packet_z")
_END: Final = ("end_x", "end_z")
_SERVER: Final = ("server_vel_x", "server_vel_y", "server_vel_z")
# Each column, and its other spellings. A # stands for each axis.
_SPELLINGS: Final = {
    "attacker_#": "a# attacker_pos_# 攻击者#",
    "victim_#": "target_# start_# victim_pos_# 受击者# 被攻击者#",
    "yaw": "attacker_yaw 偏航角 攻击者偏航角 朝向",
    "sprint": "sprinting attacker_sprinting 疾跑 攻击者疾跑",
    "level": "knockback knockback_level kb enchantment 击退等级 等级",
    "on_ground": "ground grounded 在地面 在地面上 着地",
    "air_ticks": "离地刻数 滞空刻数 滞空刻",
    "height": "离地高度",
    "server_vel_#": "server_v# 服务端速度#",
    "vel_#": "v# velocity_# motion_# 速度#",
    "packet_#": "数据包#",
    "end_#": "landing_# land_# final_# 落点#",
    "flight_ticks": "飞行刻数 飞行刻",
    "weapon": "projectile cause 武器",
    "note": "notes comment id name 备注",
}
_COLUMNS: Final = {
    spelling.replace("#", axis): column.replace("#", axis)
    for column, spellings in _SPELLINGS.items()
    for spelling in (column, *spellings.split())
    for axis in "xyz"
}
_NAMES: Final = {bare(spelling): column for spelling, column in _COLUMNS.items()}


def read_hits(path: Path) -> Observations:
    """From a spreadsheet, or from a server's log with the logger's lines."""
    raw = read_bytes(path)
    if logged := read_log(raw, path):
        return logged
    sheet = Spreadsheet(raw, str(path), _NAMES)
    _require_columns(sheet)
    if len(sheet.rows) > _MOST_HITS:
        raise SceneError(tr("The file is over the limit of 20,000 hits."), sheet.file)
    rows = [row for row in sheet.rows if not row.cells.keys().isdisjoint((*_VELOCITY, *_PACKET, *_END))]
    if not rows:
        raise SceneError(tr("No row has a velocity or a landing point."), sheet.file)
    reader = _HitReader(sheet, rows)
    remarks = [
        f"""{tr('The column "{name}" is not used.', name=name)} {meant}"""
        for name in sheet.unknown
        if (meant := did_you_mean(name.lower(), _COLUMNS.keys() - sheet.columns)) and not bare(name).endswith("y")
    ]
    if empty := sorted({row.line for row in sheet.rows} - {row.line for row in rows}):
        remarks.append(tr("These lines have no velocity or landing point: {lines}.", lines=spell_lines(empty)))
    return Observations([reader.hit(row) for row in rows], remarks)


def _require_columns(sheet: Spreadsheet) -> None:
    started = [group for group in (_VELOCITY, _PACKET, _END) if set(group) & set(sheet.columns)]
    if missing := [name for group in (_CONDITIONS, *started) for name in group if name not in sheet.columns]:
        fix = tr('"sandbox knockback template" writes a file to start from.')
        if sheet.unknown:
            fix = tr("Rename those that were not recognised: {names}.", names=", ".join(sheet.unknown[:12]))
        raise SceneError(tr("These columns are missing: {names}.", names=", ".join(missing)), sheet.file, fix=fix)


def _half_unit(decimals: float) -> float:
    return float(0.5 * 10.0**-decimals)


class _HitReader:
    """Spreadsheets drop trailing zeros, so how finely a number was recorded is judged from its neighbours."""

    def __init__(self, sheet: Spreadsheet, rows: list[Row]) -> None:
        self.sheet = sheet
        self.errors = {name: self._condition_error(rows, name) for name in (*_CONDITIONS[:5], *_SERVER)}
        self.usual_decimals: dict[tuple[str, ...], int] = {
            group: statistics.median_low(
                [max(n.decimals for n in self._group(row, group)) for row in rows if _has(row, group)] or [0]
            )
            for group in (_VELOCITY, _END)
        }

    def _condition_error(self, rows: list[Row], column: str) -> float:
        """Wholes and halves were set with a command; anything else was read off a screen or a log."""
        readings = [self.sheet.number(row, column) for row in rows if column in row.cells]
        if all(reading.value % 0.5 == 0 for reading in readings):
            return 0.0
        error = _half_unit(max(reading.decimals for reading in readings))
        if step := _CLIENT_STEPS.get(column):
            values = {reading.value for reading in readings}
            by_chance = min(2.0 * error / step, 1.0) ** len(values)
            if by_chance < 1e-3 and all(abs(math.remainder(value, step)) <= error + 1e-9 for value in values):
                return step + error  # A whole step, since some round down, some towards 0, and some to the nearest.
        return error

    def _group(self, row: Row, columns: Sequence[str], whole: bool = False) -> list[Reading]:
        return [self.sheet.number(row, column, whole) for column in columns]

    def _observed(self, row: Row, group: tuple[str, ...]) -> tuple[list[float], float]:
        readings = self._group(row, group)
        decimals = max(self.usual_decimals[group], *(reading.decimals for reading in readings))
        return [reading.value for reading in readings], _half_unit(decimals)

    def _within(self, row: Row, column: str, low: int, high: int, whole: bool = True) -> float | None:
        if column not in row.cells:
            return None
        value = self.sheet.number(row, column, whole).value
        if not low <= value <= high:
            raise self.sheet.error(row.line, column, tr("It must be from {low} to {high}.", low=low, high=high))
        return value

    def _weapon(self, row: Row) -> str:
        name = row.cells.get("weapon", "melee")
        if (weapon := WEAPONS.get(bare(name))) is None:
            problem = tr('"{text}" is not a weapon.', text=name[:40])
            raise self.sheet.error(
                row.line,
                "weapon",
                problem,
                tr("Use one of: {names}.", names=", ".join(dict.fromkeys(WEAPONS.values()))),
            )
        return weapon

    def hit(self, row: Row) -> Hit:
        sheet = self.sheet
        ax, az, vx, vz, yaw = (reading.value for reading in self._group(row, _CONDITIONS[:5]))
        velocity, end, error = None, None, 0.0
        if _has(row, _PACKET):
            velocity = scaled(Vec3(*(n.value for n in self._group(row, _PACKET, whole=True))), 1.0 / UNITS_PER_BLOCK)
        elif _has(row, _VELOCITY):
            components, error = self._observed(row, _VELOCITY)
            velocity = Vec3(*components)
            if max(map(abs, velocity)) > 100:
                fix = tr("For whole 1/8000ths, name the columns packet_x, packet_y and packet_z.")
                raise sheet.error(row.line, "", tr("The velocity is not in blocks per tick."), fix)
        else:
            (end_x, end_z), error = self._observed(row, _END)
            end = (end_x, end_z)
        server_vel = None
        if _has(row, _SERVER):
            x, _, z = (self._within(row, name, -100, 100, whole=False) or 0.0 for name in _SERVER)
            server_vel = Vec3(x, sheet.number(row, "server_vel_y").value, z)
        on_ground = sheet.flag(row, "on_ground")
        air_ticks = int(self._within(row, "air_ticks", 0, LONGEST_FLIGHT) or 0) or None
        if on_ground and air_ticks:
            problem = tr("The victim cannot be both on the ground and in the air.")
            fix = tr("For the ticks from the hit to the landing, name the column flight_ticks.")
            raise sheet.error(row.line, "air_ticks", problem, fix)
        return Hit(
            (ax, az), (vx, vz), yaw, "sprint" in row.cells and sheet.flag(row, "sprint"),
            int(self._within(row, "level", 0, 255) or 0), on_ground, air_ticks, server_vel,
            self._within(row, "height", 0, 100, whole=False), velocity, end,
            int(self._within(row, "flight_ticks", 1, LONGEST_FLIGHT) or 0) or None, row.line, error,
            tuple(self.errors[name] for name in _CONDITIONS[:4]), self.errors["yaw"],
            max(self.errors[name] for name in _SERVER) if server_vel else 0.0,
            self._weapon(row), may_be_late=velocity is not None and not _has(row, _PACKET),
        )  # fmt: skip


def _has(row: Row, group: Sequence[str]) -> bool:
    return any(column in row.cells for column in group)


def hits_text(hits: Sequence[Hit]) -> str:
    """A CSV with the columns that some hit fills."""

    def cells(hit: Hit) -> dict[str, object]:
        conditions = (*hit.attacker, *hit.victim, hit.yaw, hit.sprint, hit.level, hit.on_ground)
        row: dict[str, object] = dict(zip(_CONDITIONS, conditions, strict=True))
        row |= {"air_ticks": hit.air_ticks, "height": hit.height}
        for group, values in [(_SERVER, hit.server_vel), (_VELOCITY, hit.velocity), (_END, hit.end)]:
            row |= dict(zip(group, values or [None] * len(group), strict=True))
        return row | {"flight_ticks": hit.flight_ticks, "weapon": None if hit.weapon == "melee" else hit.weapon}

    def spelled(value: object) -> object:
        if not isinstance(value, bool):
            return value
        if language() == "zh":
            return tr("yes") if value else tr("no")
        return str(value).lower()

    rows = [cells(hit) for hit in hits]
    columns = [column for column in rows[0] if any(row[column] is not None for row in rows)]
    return csv_rows([[*map(_header, columns)], *([spelled(row[column]) for column in columns] for row in rows)])


def _header(column: str) -> str:
    """Messages use the English name, so it stays."""
    if language() != "zh":
        return column
    chinese = next(spelling for spelling, meant in _COLUMNS.items() if meant == column and not spelling.isascii())
    return f"{column}（{chinese.upper()}）"


def hits_bytes(hits: Sequence[Hit]) -> bytes:
    return csv_bytes(hits_text(hits))
