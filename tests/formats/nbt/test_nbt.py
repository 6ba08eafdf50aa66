import contextlib
import gzip
import io
import struct

import nbtlib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox.files.errors import SceneError
from sandbox.formats.nbt.binary import read_nbt, write_nbt
from sandbox.formats.nbt.snbt import parse_snbt, to_snbt
from sandbox.formats.nbt.tags import Array, Byte, Float, Long, Short
from tests.support.builds import machine, nbt_bytes
from tests.support.mutations import mutations

EVERY_TYPE = (
    '{b:-1b,s:300s,i:70000,l:5000000000L,f:0.75f,d:-0.000125d,t:"末影",B:[B;1b,-2b],I:[I;3],L:[L;4L],n:[[],[{}]]}'
)


def whole(kind, bits):
    return st.integers(-(1 << bits - 1), (1 << bits - 1) - 1).map(kind)


leaves = st.one_of(
    whole(Byte, 8), whole(Short, 16), whole(int, 32), whole(Long, 64), st.text(max_size=8),
    st.floats(allow_nan=False), st.floats(allow_nan=False, width=32).map(Float),
    st.lists(whole(int, 32), max_size=3).map(lambda values: Array.of("i", values)),
)  # fmt: skip
values = st.recursive(
    leaves,
    lambda inner: inner.map(lambda one: [one, one]) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=6,
)


@given(values)
def test_bytes_and_text_keep_values_and_types(value):
    root = {"value": value}
    text = to_snbt(root)
    assert len(text.splitlines()) == 1
    for again in (read_nbt(write_nbt(root)), parse_snbt(text)):
        assert again == root
        assert to_snbt(again) == text


def test_an_independent_library_agrees_both_ways():
    theirs = nbt_bytes(nbtlib.parse_nbt(EVERY_TYPE))
    assert to_snbt(read_nbt(theirs)) == EVERY_TYPE
    ours = nbtlib.File.parse(io.BytesIO(gzip.decompress(write_nbt(parse_snbt(EVERY_TYPE)))))
    assert ours.snbt() == nbtlib.parse_nbt(EVERY_TYPE).snbt()


def test_strings_are_written_as_java_writes_them():
    assert b"\x00\x08\xc0\x80\xed\xa0\xbd\xed\xb8\x80" in gzip.decompress(write_nbt({"t": "\0😀"}))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("-1.667248230651334E-4d", -1.667248230651334e-4),
        ("0.1f", 0.10000000149011612),
        ("true", 1),
        ("300b", "300b"),
        ("NaN", "NaN"),
        ("""'a "b" \\'c\\''""", "a \"b\" 'c'"),
        ("{ a : [ 1 , 2 , ] ,\n}", {"a": [1, 2]}),
        ("[1, 2, <...>]", [1, 2]),
    ],
)
def test_text_as_the_game_prints_it(text, value):
    assert parse_snbt(text) == value


def nested(depth):
    return b"\x0a\0\0" + b"\x0a\0\0" * (depth - 1) + b"\0" * depth, "[" * depth + "]" * depth


def test_depth_is_limited_to_512():
    binary, text = nested(512)
    assert gzip.decompress(write_nbt(read_nbt(binary))) == binary
    assert to_snbt(parse_snbt(text)) == text
    for read, data in zip((read_nbt, parse_snbt), nested(513), strict=True):
        with pytest.raises(SceneError, match="512"):
            read(data)
    with pytest.raises(SceneError, match="512"):
        write_nbt({"one more": read_nbt(binary)})


def test_every_truncation_is_refused():
    data = nbt_bytes(nbtlib.parse_nbt(EVERY_TYPE))
    for whole_file in (data, gzip.compress(data)):
        for length in range(len(whole_file)):
            with pytest.raises(SceneError):
                read_nbt(whole_file[:length])


def test_a_list_of_a_million_empty_entries_is_refused():
    with pytest.raises(SceneError, match="1,000,000 entries"):
        read_nbt(b"\x0a\0\0\x09\0\0\x0a" + struct.pack(">i", 10**6) + bytes(10**6 + 1))


@pytest.mark.parametrize(
    ("read", "original", "alphabet"),
    [
        (read_nbt, nbt_bytes(machine()), bytes([*range(14), 0x7F, 0x80, 0xFF])),
        (read_nbt, gzip.compress(nbt_bytes(machine()), mtime=0), bytes(range(256))),
        (parse_snbt, EVERY_TYPE, "{}[]:;,\"'\\ .-+eEbdfL09u<٣"),
    ],
    ids=["bytes", "gzip", "text"],
)
def test_mutations_raise_only_our_error(read, original, alphabet):
    accepted = 0
    for mutant in mutations(original, alphabet, 3000):
        with contextlib.suppress(SceneError):
            read(mutant)
            accepted += 1
    assert 0 < accepted < 3000
