"""All that redstone remembers between ticks, beyond the blocks themselves."""

import heapq
from typing import Final

from sandbox.physics.core.geometry import Cell
from sandbox.physics.state.level_parts.chunks import Chunks
from sandbox.physics.state.part import Facts, Outlook, Part
from sandbox.physics.state.queue_entries import BlockEvent, ScheduledTick

MOST_TICKS_AT_ONCE: Final = 65_536
BURNOUT_MEMORY: Final = 60


class TickQueue(Part):
    def __init__(self) -> None:
        self.heap: list[ScheduledTick] = []
        self.pending: set[tuple[Cell, str]] = set()
        self.batch: set[tuple[Cell, str]] = set()  # Taken out for this tick, and not yet started.
        self.serial = 0

    def add(self, cell: Cell, block: str, now: int, delay: int, priority: int) -> ScheduledTick | None:
        """It is dropped if one is pending for the same cell and block, whatever its time."""
        if (cell, block) in self.pending:
            return None
        self.serial += 1
        entry = ScheduledTick(now + delay, priority, self.serial, cell, block, now)
        self.pending.add((cell, block))
        heapq.heappush(self.heap, entry)
        return entry

    def take_batch(self, now: int, chunks: Chunks) -> list[ScheduledTick]:
        """Those in unloaded chunks wait."""
        due: list[ScheduledTick] = []
        waiting: list[ScheduledTick] = []
        while self.heap and self.heap[0].due <= now and len(due) < MOST_TICKS_AT_ONCE:
            entry = heapq.heappop(self.heap)
            (due if chunks.runs_blocks(entry.cell) else waiting).append(entry)
        for entry in waiting:
            heapq.heappush(self.heap, entry)
        self.batch = {(entry.cell, entry.block) for entry in due}
        self.pending -= self.batch
        return due

    def timetable(self, now: int, name: str) -> Facts:
        entries = sorted(self.heap)
        facts: Facts = {(None, f"{name}_order"): [entry.cell for entry in entries]} if entries else {}
        for entry in entries:
            facts.setdefault((entry.cell, name), []).append((entry.block, entry.due - now, entry.priority))
        return facts


class Memory(Part):
    def __init__(self) -> None:
        self.block_ticks = TickQueue()
        self.fluid_ticks = TickQueue()
        self.events: dict[BlockEvent, None] = {}  # First in, first out.
        self.torch_log: tuple[tuple[Cell, int], ...] = ()  # Where and when a torch went out.
        self.hopper_ready_at: dict[Cell, int] = {}  # The tick in which its cooldown reaches 0.
        self.early_in_tick = False  # From the start of a tick to the end of its block events.
        # Hoppers that had nothing to do, and near which nothing has changed since. It only saves time.
        self.idle_hoppers: set[Cell] = set()

    def facts(self, outlook: Outlook, like: Part) -> Facts:
        now = outlook.now
        facts = self.attribute_facts(("block_ticks", "fluid_ticks", "torch_log", "hopper_ready_at", "idle_hoppers"))
        facts |= self.block_ticks.timetable(now, "scheduled_tick") | self.fluid_ticks.timetable(now, "fluid_tick")
        for event in self.events:
            facts.setdefault((event.cell, "block_event"), []).append(event.event)
        for cell, time in self.torch_log:
            if now - time < BURNOUT_MEMORY:
                facts.setdefault((cell, "went_out"), []).append(time - now)
        for cell, time in sorted([row for row in self.hopper_ready_at.items() if row[1] > now]):
            facts[cell, "cooldown"] = time - now
        return facts
