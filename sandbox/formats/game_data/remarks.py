"""What reading and writing the game's formats has to tell the user."""

from collections import Counter

_NAMES_SHOWN = 8


class Remarks:
    """Warnings that are said once, however many blocks or entities they concern."""

    def __init__(self) -> None:
        self._subjects: dict[str, Counter[str]] = {}

    def add(self, sentence: str, subject: str = "", count: int = 1) -> None:
        """`sentence` is already translated. Its subjects are listed after it."""
        subjects = self._subjects.setdefault(sentence, Counter())
        if subject:
            subjects[subject] += count

    def sentences(self) -> list[str]:
        return [f"{sentence} {_listed(subjects)}".strip() for sentence, subjects in self._subjects.items()]


def _listed(subjects: Counter[str]) -> str:
    names = [name if count == 1 else f"{name} ×{count}" for name, count in subjects.most_common(_NAMES_SHOWN)]
    return ", ".join(names) + (", …" if len(subjects) > _NAMES_SHOWN else "")
