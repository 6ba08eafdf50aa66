import time
from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def goal(self):
        if self.at_most is not None:
            return f"≤ {self.at_most:,g}: {'met' if self.value <= self.at_most else 'MISSED'}"
        if self.at_least is not None:
            return f"≥ {self.at_least:,g}: {'met' if self.value >= self.at_least else 'MISSED'}"
        return ""


def best_of(repeats, job):
    """Seconds."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)
