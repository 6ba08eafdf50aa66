"""What the viewer tells its user, and the guard that turns errors into such messages."""

import sys
import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from sandbox.files.errors import SceneError
from sandbox.text import tr

Level = Literal["info", "warning", "error"]
SECONDS_SHOWN: dict[Level, float] = {"info": 4.0, "warning": 10.0, "error": 20.0}
KEPT_MESSAGES = 200
LONGEST_MESSAGE = 800  # Characters.


@dataclass
class Message:
    level: Level
    text: str
    details: str = ""
    key: str = ""
    dismissed: bool = False
    posted: float = field(default_factory=time.monotonic)

    @property
    def showing(self) -> bool:
        return not self.dismissed and (bool(self.key) or time.monotonic() < self.posted + SECONDS_SHOWN[self.level])


class Messages:
    """A message with a `key` stays on screen until `clear(key)`, or until another with that key replaces it."""

    def __init__(self) -> None:
        self._log: list[Message] = []
        self.failures: list[Exception] = []  # Those that bad input does not explain.

    @property
    def log(self) -> Sequence[Message]:
        return self._log

    @property
    def showing(self) -> list[Message]:
        return [message for message in self.log if message.showing]

    def info(self, text: str) -> None:
        self._post(Message("info", text))

    def warning(self, text: str) -> None:
        self._post(Message("warning", text))

    def error(self, problem: str | SceneError, key: str = "") -> None:
        self._post(Message("error", str(problem), key=key))

    def clear(self, key: str) -> None:
        for message in self.log:
            message.dismissed |= message.key == key

    def dismiss(self, message: Message) -> None:
        message.dismissed = True

    def dismiss_passing(self) -> None:
        """Those with no key."""
        self.clear("")

    def forget_all(self) -> None:
        self._log = []

    @contextmanager
    def guard(self) -> Iterator[None]:
        try:
            yield
        except SceneError as error:
            self.error(error)
        except Exception as error:
            details = traceback.format_exc()
            if all(message.details != details for message in self.log):
                self.failures.append(error)
                print(details, file=sys.stderr)
            text = tr("Internal error: {error}. Your scene is unharmed.", error=f"{type(error).__name__}: {error}")
            self._post(Message("error", text, details))

    def _post(self, message: Message) -> None:
        # A file's name need not be valid Unicode, which ImGui refuses.
        message.text = message.text[:LONGEST_MESSAGE].encode(errors="replace").decode()
        if message.key:
            self.clear(message.key)
        self._log = [*(old for old in self.log[-KEPT_MESSAGES:] if old.text != message.text), message]
