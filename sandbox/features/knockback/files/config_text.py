"""YAML or JSON that is changed in place, so that every other character of the file stays as it was."""

import json
import math
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, Final, NamedTuple

from sandbox.files.errors import SceneError
from sandbox.files.reading import UNICODE_OR_LEGACY, decode, read_bytes
from sandbox.text import tr

KeyPath = tuple[str, ...]
_NOT_YAML: Final = re.compile(r'("(?:[^"\\\n]|\\.)*")|\t|//.*|/\*(?s:.*?)\*/')
_LARGEST_FILE: Final = 1_000_000  # Bytes. The YAML parser is slow, and no server's file comes near.
_FLAGS: Final = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Entry(NamedTuple):
    text: str  # A scalar's value. Empty for a table or a list.
    line: int

    @property
    def flag(self) -> bool | None:
        return _FLAGS.get(self.text.lower())

    @property
    def number(self) -> float:
        try:
            return float(self.text)
        except ValueError:
            return math.nan

    @property
    def is_setting(self) -> bool:
        return self.flag is not None or not math.isnan(self.number)


def read_config(path: Path) -> "ConfigText":
    raw = read_bytes(path)
    if len(raw) > _LARGEST_FILE:
        raise SceneError(tr("This is too large for a server's settings: the limit is 1 MB."), str(path))
    found = decode(raw, str(path), UNICODE_OR_LEGACY)
    is_json = path.suffix.lower() == ".json" or found.exact.lstrip().startswith("{")
    return ConfigText(found.exact, str(path), is_json, found.encode)


class ConfigText:
    """`text` has the file's own line ends."""

    def __init__(self, text: str, file: str, is_json: bool, encode: Callable[[str], bytes] = str.encode) -> None:
        self.text = text if text.strip() or not is_json else "{}\n"
        self.file = file
        self.is_json = is_json
        self._encode = encode
        self._tables = self._parse()
        self.is_blank = not re.sub(r"#.*|[\s{}]", "", text)

    def content(self) -> bytes:
        try:
            return self._encode(self.text)
        except UnicodeEncodeError as error:
            problem = tr('The encoding of the file has no "{text}".', text=self.text[error.start : error.end])
            raise SceneError(problem, self.file, fix=tr("Choose another name.")) from None

    def _parse(self) -> dict[KeyPath, Any]:
        from ruamel.yaml import YAML
        from ruamel.yaml.error import YAMLError

        source = self.text
        if self.is_json:
            # JSON is YAML, but for tabs and the comments that servers allow. Blanking them moves no offset.
            source = _NOT_YAML.sub(lambda found: found[1] or re.sub(".", " ", found[0]), source)
        try:
            return dict(_tables_in(YAML(typ="safe", pure=True).compose(source), (), set()))
        except RecursionError:
            raise SceneError(tr("The file is nested too deeply."), self.file) from None
        except YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            reason = getattr(error, "problem", None) or getattr(error, "reason", "")
            fix = tr("Indent with spaces, not tabs.") if re.search(r"^ *\t", source, re.MULTILINE) else ""
            if re.search(r":[\xa0\u3000]|^ *[\xa0\u3000]|^[^#:\n]*：", source, re.MULTILINE):
                fix = tr("It has a non-breaking or full-width space or colon. Type a plain one there.")
            problem = tr("This is not valid YAML or JSON: {reason}.", reason=reason)
            raise SceneError(problem, self.file, tr("line {line}", line=mark.line + 1) if mark else "", fix) from None

    def tables(self) -> list[KeyPath]:
        return list(self._tables)

    def entries(self, path: KeyPath) -> dict[str, Entry]:
        return {
            name: Entry(value.value if value.id == "scalar" else "", key.start_mark.line + 1)
            for name, (key, value) in _pairs(self._tables.get(path)).items()
        }

    def entry(self, path: KeyPath) -> Entry | None:
        return self.entries(path[:-1]).get(path[-1])

    def settings(self, path: KeyPath) -> dict[str, Entry]:
        """The numbers and switches in a table and in those inside it, whose keys have dots."""
        return {
            ".".join((*table[len(path) :], key)): entry
            for table in self._tables
            if table[: len(path)] == path
            for key, entry in self.entries(table).items()
            if entry.is_setting
        }

    def listed(self, path: KeyPath) -> list[str]:
        _, node = _pairs(self._tables.get(path[:-1])).get(path[-1], (None, None))
        return [item.value for item in node.value if item.id == "scalar"] if node and node.id == "sequence" else []

    def set(self, path: KeyPath, values: Mapping[str, str]) -> None:
        """`values` are written as they are. The tables of `path` are made if they are missing."""
        pairs = self._tables[path].value if path in self._tables else []
        nodes = {key.value: value for key, value in pairs if key.id == "scalar" and key.value in values}
        outward = [self._tables.get(path[:depth]) for depth in range(len(path) + 1)]
        # A table that has an anchor, or that is merged in from one, is part of another profile too.
        if any(table and (table.anchor or list(self._tables.values()).count(table) > 1) for table in outward):
            raise self._shared(path)
        for key, node in sorted(nodes.items(), key=lambda pair: -pair[1].start_mark.index):
            if node.anchor or node.id != "scalar":
                raise self._shared((*path, key))
            start, end = node.start_mark.index, node.end_mark.index
            self.text = self.text[:start] + (values[key] if end > start else f" {values[key]}") + self.text[end:]
        self._tables = self._parse()
        missing: dict[str, Any] = {key: value for key, value in values.items() if key not in nodes}
        if not missing:
            return
        while path and path not in self._tables:
            path, missing = path[:-1], {path[-1]: missing}
        for key in {key for key, value in missing.items() if isinstance(value, dict)} & self.entries(path).keys():
            problem = tr("This should be a table of settings.")
            raise SceneError(problem, self.file, ".".join((*path, key)), tr("Remove the key, and it will be made."))
        self._insert(self._tables.get(path), missing)
        self._tables = self._parse()

    def _shared(self, path: KeyPath) -> SceneError:
        problem = tr("This is a YAML anchor, a list or a table, so it is not overwritten.")
        return SceneError(problem, self.file, ".".join(path), tr("Write it out as plain numbers first."))

    def _insert(self, table: Any, values: dict[str, Any]) -> None:
        if table is None:
            place, added = len(self.text), "\n" * (self.text[-1:] not in ("", "\n")) + _block(values, "")
        elif table.flow_style:
            place = table.start_mark.index + 1
            line = self.text[self.text.rfind("\n", 0, place) + 1 : place]
            outer = line[: len(line) - len(line.lstrip())]
            spaced = re.match(r"\r?\n([ \t]*)", self.text[place:])
            added = _flow(values, spaced[1] if spaced else outer + "  ") + ("," if table.value else f"\n{outer}")
        else:
            self.text += "" if self.text.endswith("\n") else "\r\n" if "\r\n" in self.text else "\n"
            place = self.text.index("\n", _last_scalar_end(table) - 1) + 1
            added = _block(values, " " * table.value[0][0].start_mark.column)
        near = re.findall(r"\r?\n", self.text[:place])[-1:] or re.findall(r"\r?\n", self.text)[:1] or ["\n"]
        self.text = self.text[:place] + added.replace("\n", near[0]) + self.text[place:]


def _tables_in(node: Any, path: KeyPath, around: set[int]) -> Iterator[tuple[KeyPath, Any]]:
    # Aliases can make a table hold itself, or double at each level. Settings are never deep.
    if node is None or node.id != "mapping" or id(node) in around or (node.anchor and len(path) > 4):
        return
    yield path, node
    for name, (_, value) in _pairs(node).items():
        yield from _tables_in(value, (*path, name), around | {id(node)})


def _pairs(table: Any, depth: int = 0) -> dict[str, tuple[Any, Any]]:
    """The key and value nodes by name, as a server reads them: the last of a repeated key, over those `<<` merges."""
    if table is None or table.id != "mapping" or depth > 4:
        return {}
    pairs = {key.value: (key, value) for key, value in table.value if key.id == "scalar"}
    _, merged = pairs.pop("<<", (None, None))
    for other in merged.value[:8] if merged and merged.id == "sequence" else [merged]:
        pairs = _pairs(other, depth + 1) | pairs
    return pairs


def _last_scalar_end(node: Any) -> int:
    """A block's own end lies beyond the comments that follow it, which belong to the next key."""
    if node.id == "scalar" or node.flow_style:
        return int(node.end_mark.index)
    if node.id == "sequence":
        return _last_scalar_end(node.value[-1])
    key, value = node.value[-1]
    is_alias = value.start_mark.index < key.start_mark.index
    return int(key.end_mark.index) if is_alias else _last_scalar_end(value)


def _block(values: dict[str, Any], indent: str) -> str:
    lines = []
    for key, value in values.items():
        name = key if re.fullmatch(r"[^\W\d][\w-]*", key) else json.dumps(key, ensure_ascii=False)
        inside = f"\n{_block(value, indent + '  ')}" if isinstance(value, dict) else f" {value}\n"
        lines.append(f"{indent}{name}:{inside}")
    return "".join(lines)


def _flow(values: dict[str, Any], indent: str) -> str:
    def spelled(value: Any) -> str:
        return f"{{{_flow(value, indent + '  ')}\n{indent}}}" if isinstance(value, dict) else str(value)

    return ",".join(f"\n{indent}{json.dumps(key, ensure_ascii=False)}: {spelled(v)}" for key, v in values.items())
