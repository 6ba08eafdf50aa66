"""The HTML of a lesson's page and of the gallery's index. Every text is escaped here, and nowhere else."""

import base64
import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from html import escape
from pathlib import Path
from typing import Final, NamedTuple, TypeVar

from sandbox.analysis.legend import Entry
from sandbox.features.teaching.lesson import Readout, Words
from sandbox.render.palette import ROLE_COLORS
from sandbox.text import LANGUAGES, language, phrase, speaking, tr
from sandbox.text.glossary import terms_in

Made = TypeVar("Made")
INDEX_NAME: Final = "index.html"
_TAGS: Final = {"en": "en", "zh": "zh-Hans"}


class Figure(NamedTuple):
    """One side of a stop, in one language. Pictures are WebP files."""

    still: bytes
    tag: str
    readout: Readout
    insets: Sequence[tuple[str, bytes]]  # Each with its title.


class Spread(NamedTuple):
    """A stop in one language."""

    words: Words
    figures: Sequence[Figure]
    legend: Sequence[Entry]


class Leaf(NamedTuple):
    spreads: Mapping[str, Spread]  # By language.
    motions: Sequence[bytes]  # For each side, the way to the stop, with no words in it. Empty if nothing moves.
    seconds: float


class Card(NamedTuple):
    """A lesson in the index."""

    name: str
    title: Mapping[str, str]
    about: Mapping[str, str]
    keywords: str
    picture: bytes


def by_language(make: Callable[[str], Made]) -> dict[str, Made]:
    """What it makes while each language is spoken, given that language's code."""
    made = {}
    for code in LANGUAGES:
        with speaking(code):
            made[code] = make(code)
    return made


def _in_each(write: Callable[[str], str], tag: str = "span") -> str:
    """The style sheet shows only the reader's language."""
    return "".join(f'<{tag} lang="{_TAGS[code]}">{text}</{tag}>' for code, text in by_language(write).items())


def _said(write: Callable[[], str]) -> str:
    return _in_each(lambda _: escape(write()))


def _address(picture: bytes) -> str:
    return f"data:image/webp;base64,{base64.b64encode(picture).decode()}"


def _document(title: Mapping[str, str], body: str) -> str:
    style, script = (Path(__file__).with_name(name).read_text(encoding="utf-8") for name in ("page.css", "page.js"))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = "default-src 'none'; img-src data: blob:; font-src data:; style-src 'unsafe-inline'"
    policy += f"; script-src 'sha256-{digest}'"
    switch = "".join(f'<button data-language="{_TAGS[code]}">{name}</button>' for code, name in LANGUAGES.items())
    titles = " ".join(f'data-title-{_TAGS[code][:2]}="{escape(text)}"' for code, text in title.items())
    return f"""<!DOCTYPE html>
<html lang="{_TAGS[language()]}" {titles}>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{escape(title[language()])}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body>
<header><h1>{_in_each(lambda code: escape(title[code]))}</h1><div class="languages">{switch}</div></header>
{body}
<script>{script}</script>
</body>
</html>
"""


def _with_terms(text: str) -> str:
    """The first mention of each term shows its meaning when it is pointed at or tapped."""
    parts, done, seen = [], 0, set()
    for start, end, term in terms_in(text):
        if term.en not in seen:
            meaning = escape(f"{term.name}: {term.meaning}")
            parts += [escape(text[done:start]), f'<dfn tabindex="0" title="{meaning}">{escape(text[start:end])}</dfn>']
            done = end
            seen.add(term.en)
    return "".join([*parts, escape(text[done:])])


def _figure(figure: Figure, heading: str) -> str:
    values = "".join(f"<div><dt>{escape(label)}</dt><dd>{escape(value)}</dd></div>" for label, value in figure.readout)
    insets = "".join(
        f'<img class="inset" alt="{escape(title)}" src="{_address(each)}">' for title, each in figure.insets
    )
    return (
        f'<figure><div class="picture"><img class="still" alt="{escape(heading)}" src="{_address(figure.still)}">'
        f'<span class="tag">{escape(figure.tag)}</span></div>{insets}{f"<dl>{values}</dl>" * bool(values)}</figure>'
    )


def _spread(spread: Spread) -> Iterator[str]:
    words = spread.words
    yield f'<div class="figures">{"".join(_figure(figure, words.heading) for figure in spread.figures)}</div>'
    yield f"<h2>{escape(words.heading)}</h2>"
    for name, text in (("caption", words.caption), ("believed", words.misbelief), ("warning", words.warning)):
        yield f'<p class="{name}">{_with_terms(text)}</p>' * bool(text)
    yield '<ul class="legend">'
    for role, swatch, text in spread.legend:
        code = bytes(round(part * 255) for part in ROLE_COLORS[role][:3]).hex()
        yield f'<li><i class="{swatch}" style="color:#{code}"></i>{escape(text)}</li>'
    yield "</ul>"


def _section(leaf: Leaf) -> str:
    motions = "".join(f'<template data-motion="{base64.b64encode(each).decode()}"></template>' for each in leaf.motions)
    spreads = _in_each(lambda code: "".join(_spread(leaf.spreads[code])), "div")
    return f'<section data-seconds="{leaf.seconds:.3f}">{spreads}{motions}</section>\n'


def lesson_page(
    title: Mapping[str, str], about: Mapping[str, str], leaves: Sequence[Leaf],
    neighbours: tuple[str, str] | None = None,
) -> str:  # fmt: skip
    """`neighbours` are the names of the lessons before and after it in a gallery, each empty if there is none."""
    back, again, on = (_said(partial(tr, text)) for text in (phrase("Back"), phrase("Again"), phrase("Next")))
    links = ""
    if neighbours is not None:
        earlier, later = (escape(name) for name in neighbours)
        links = f'<a rel="prev" href="{earlier}.html">‹ {_said(lambda: tr("Previous lesson"))}</a>' * bool(earlier)
        links += f'<a href="{INDEX_NAME}">{_said(lambda: tr("All the lessons"))}</a>'
        links += f'<a rel="next" href="{later}.html">{_said(lambda: tr("Next lesson"))} ›</a>' * bool(later)
    return _document(
        title,
        f"""<main class="lesson">
{"".join(map(_section, leaves))}<p id="meaning" role="status"></p>
<p class="about">{_in_each(lambda code: _with_terms(about[code]))}</p>
<footer>{links}</footer>
</main>
<nav><button id="back">‹ {back}</button><span id="count"></span>
<button id="again">↻ {again}</button><button id="on">{on} ›</button></nav>""",
    )


def _card(card: Card) -> str:
    return (
        f'<a class="card" href="{escape(card.name)}.html" data-words="{escape(card.keywords)}">'
        f'<img alt="" src="{_address(card.picture)}"><b>{_in_each(lambda code: escape(card.title[code]))}</b>'
        f"<small>{_in_each(lambda code: escape(card.about[code]))}</small></a>\n"
    )


def index_page(title: Mapping[str, str], topics: Sequence[tuple[Mapping[str, str], Sequence[Card]]]) -> str:
    def topic(name: Mapping[str, str], cards: Sequence[Card]) -> str:
        heading = _in_each(lambda code: escape(name[code]))
        return f'<div class="topic"><h2>{heading}</h2><div class="cards">{"".join(map(_card, cards))}</div></div>'

    search = f'<label>{_said(lambda: tr("Find a lesson"))} <input id="search" type="search"></label>'
    nothing = f'<p id="nothing" hidden>{_said(lambda: tr("No lesson matches."))}</p>'
    return _document(title, f"<main>{search}{''.join(topic(*each) for each in topics)}{nothing}</main>")
