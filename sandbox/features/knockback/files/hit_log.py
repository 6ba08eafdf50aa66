"""The logger that an owner runs on the server, and the lines that it leaves in the server's log."""

import math
import re
from pathlib import Path
from typing import Final

from sandbox.features.knockback.files.hit_record import WEAPONS, Hit, Observations, spell_lines
from sandbox.features.knockback.files.servers import bare
from sandbox.files.errors import SceneError, in_file
from sandbox.formats.nbt.binary import unzipped
from sandbox.physics.core.geometry import Vec3
from sandbox.physics.gameplay.creatures.packet import UNITS_PER_BLOCK
from sandbox.text import closed_up, tr

MARK: Final = "KBHIT1"
_MOST_HITS: Final = 5_000
# The log's other lines may be in any encoding, and ours are ASCII. In chat, the mark would follow a player's name.
_LINE: Final = re.compile(rb"(?:^|\]:? )(?:\x1b\[[\d;]*m)*" + MARK.encode() + rb" ([ -~]*)")
_CHAT: Final = re.compile(rb"[^K]*<\w+> ")
# Skript rounds the numbers that it prints to two decimals, so Java's own `toString` spells them.
_SCRIPT: Final = """
import:
    java.lang.Double
    java.lang.System
    org.bukkit.enchantments.Enchantment
    org.bukkit.event.player.PlayerVelocityEvent

on damage of player:
    set {_id} to uuid of victim
    delete {-kbhit::%{_id}%::*}
    attacker is a player
    set {_attacker} to attacker
    set {_victim} to victim
    set {_weapon} to event.getDamager().getType().name()
    set {_from} to {_attacker}.getLocation().toVector().toString()
    set {_at} to {_victim}.getLocation().toVector().toString()
    set {_yaw} to Double.toString({_attacker}.getLocation().getYaw())
    set {_sprint} to {_attacker}.isSprinting()
    set {_level} to {_attacker}.getItemInHand().getEnchantmentLevel(Enchantment.KNOCKBACK)
    set {_ground} to {_victim}.isOnGround()
    set {_old} to {_victim}.getVelocity().toString()
    set {_line} to "weapon=%{_weapon}% attacker=%{_from}% victim=%{_at}% yaw=%{_yaw}% sprint=%{_sprint}%"
    set {-kbhit::%{_id}%::line} to "%{_line}% level=%{_level}% on_ground=%{_ground}% server_vel=%{_old}%"
    set {-kbhit::%{_id}%::time} to System.currentTimeMillis()

on PlayerVelocityEvent:
    set {_victim} to event.getPlayer()
    set {_id} to uuid of {_victim}
    {-kbhit::%{_id}%::line} is set
    set {_now} to System.currentTimeMillis()
    if {_now} - {-kbhit::%{_id}%::time} < 100:
        set {_sent} to event.getVelocity().toString()
        send "MARK %{-kbhit::%{_id}%::line}% sent=%{_sent}% end" to console
    delete {-kbhit::%{_id}%::*}
"""


def logger_notes() -> list[str]:
    return [
        tr("It needs the plugins Skript and skript-reflect. Put it in plugins/Skript/scripts and run /sk reload all."),
        tr('Fight for a minute, then run "sandbox knockback fit logs/latest.log".'),
        tr("This script has not been run on a server. Try it on a test server first."),
    ]


def logger_script() -> str:
    about = tr("Writes a line to the server's log for each hit on a player. It logs no names and changes no hit.")
    return "".join(f"# {note}\n" for note in (about, *logger_notes())) + _SCRIPT.replace("MARK", MARK)


def read_log(raw: bytes, path: Path) -> Observations | None:
    """None if the file is no log. A server packs its older logs with gzip."""
    with in_file(path):
        raw = unzipped(raw)
    # PowerShell saves a console as UTF-16, which is ASCII among zero bytes.
    raw = raw.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff")
    if MARK.encode() not in raw:
        if re.match(rb"\[\d\d:\d\d:\d\d", raw):
            fix = tr('"sandbox knockback logger" writes the script that records them.')
            raise SceneError(tr("This log has no hits."), str(path), fix=fix)
        return None
    hits, damaged = [], []
    for number, line in enumerate(raw.splitlines(), 1):
        if (found := _LINE.search(line)) and not _CHAT.match(line):
            try:
                hits += _hit(found[1].decode(), number)
            except (KeyError, ValueError):
                damaged.append(number)
    remarks = [tr("These lines are damaged, and are left out: {lines}.", lines=spell_lines(damaged))] * bool(damaged)
    if not hits:
        raise SceneError(closed_up(" ".join([tr("This log has no hits."), *remarks])), str(path))
    if len(hits) > _MOST_HITS:
        remarks.append(tr("Only the last {count} hits are used.", count=_MOST_HITS))
    return Observations(hits[-_MOST_HITS:], remarks)


def _hit(text: str, line: int) -> list[Hit]:
    """Nothing for a weapon that has no settings, such as a fireball."""
    cells = dict(re.findall(r"(\w+)=(\S+)", text[: text.rindex(" end")]))
    if (weapon := WEAPONS.get(bare(cells["weapon"]))) is None:
        return []
    attacker, victim, old, sent = (_vector(cells[key]) for key in ("attacker", "victim", "server_vel", "sent"))
    sprint, on_ground = ({"true": True, "false": False}[cells[key]] for key in ("sprint", "on_ground"))
    # The server logs the velocity before the packet has rounded it.
    hit = Hit(
        (attacker.x, attacker.z), (victim.x, victim.z), _finite(cells["yaw"]), sprint, int(_finite(cells["level"])),
        on_ground, server_vel=old, velocity=sent, line=line, error=1.0 / UNITS_PER_BLOCK, weapon=weapon,
    )  # fmt: skip
    return [hit]


def _finite(text: str) -> float:
    if not math.fabs(float(text)) <= 3e7:
        raise ValueError(text)
    return float(text)


def _vector(text: str) -> Vec3:
    x, y, z = map(_finite, text.split(","))
    return Vec3(x, y, z)
