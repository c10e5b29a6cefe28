"""The story's page: where we stopped, a session, a search, the cast, and the dice.

The game master gets the public version unless asking for `secrets`, a search or the whole log.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from paravent.core.names import fold, fold_text
from paravent.core.refusal import Refusal
from paravent.service import Service
from paravent.service.log_pages import LogPage
from paravent.table.entry_words import handout_words, headline
from paravent.table.story import search, tallies
from paravent.table.story.chronicle import chapters, passage
from paravent.table.story.recap import recap
from paravent.web.screens.documents import reader_of
from paravent.web.screens.log import log_section
from paravent.web.screens.screen_context import Screen
from paravent.web.screens.whole_pages import page_html

_MOST_FOUND = 30  # pages, or characters


class Found(NamedTuple):
    """Something whose `context` is the text around a word: before it, itself and after it."""

    item: object
    context: tuple[str, str, str] | None


def opening(service: Service, screen: Screen, secrets: bool, before: int | None) -> str:
    reader = reader_of(screen, secrets)
    entries = [] if before else service.story.latest_scenes(reader)
    return page_html(
        service,
        screen,
        "story/opening.html",
        secrets=secrets,
        seen=service.play.view(reader),
        scenes=recap(entries),
        sessions=service.story.contents(reader, before),
    )


def session(
    service: Service, screen: Screen, secrets: bool, number: int | None, at: str | None, log: bool
) -> str:
    part = service.story.session(screen.seat if log else reader_of(screen, secrets), number, at)
    return page_html(
        service,
        screen,
        "story/session.html",
        secrets=secrets,
        part=part,
        whole_log=LogPage(entries=part.entries, older=None) if log else None,
        log_section=log_section,
        chapters=chapters(part.entries),
        passage=passage,
    )


def cast(service: Service, screen: Screen, secrets: bool) -> str:
    reader = reader_of(screen, secrets)
    met = sorted(service.play.view(reader).characters, key=lambda c: (c.npc, fold(c.name)))
    scenes = tallies.appearances(service.play.read_through(reader))
    return page_html(service, screen, "story/cast.html", secrets=secrets, met=met, scenes=scenes)


def dice(service: Service, screen: Screen, secrets: bool) -> str:
    faces = tallies.tally(service.play.read_through(reader_of(screen, secrets)))
    chance = tallies.chance_of_so_uneven(faces)
    return page_html(
        service, screen, "story/dice.html", secrets=secrets, faces=faces, chance=chance
    )


def found(service: Service, screen: Screen, query: str, before: str | None) -> str:
    seat, shown = screen.seat, {"secrets": False, "query": query}
    try:
        asked = search.asked_words(query)
    except Refusal as refusal:
        return page_html(service, screen, "story/found.html", fault=refusal, **shown)
    log = service.story.search(seat, query, before)
    cast = () if before else service.play.view(seat).characters
    pages = service.scenarios.pages(seat) if seat.is_gm and not before else ()
    sheets = ((c, [c.name, c.alias or "", c.notes, c.secret_notes or ""]) for c in cast)
    entries = [
        Found(each, _context([headline(each), *search.texts_of(each)], asked))
        for each in reversed(log.entries)
    ]
    return page_html(
        service,
        screen,
        "story/found.html",
        fault=None,
        characters=list(_holding(sheets, asked)),
        pages=list(_holding(((each, [each.text, each.title]) for each in pages), asked)),
        entries=entries,
        older=log.older,
        is_told=lambda entry: bool(chapters([entry])),
        **shown,
    )


def _holding(texts: Iterable[tuple[object, list[str]]], asked: list[str]) -> Iterator[Found]:
    left = _MOST_FOUND
    for item, own in texts:
        whole = "\n".join(own)
        folded = fold_text(whole)
        # Cutting a text into words is slow, and most texts fail the first test.
        if all(word in folded for word in asked) and search.holds(search.words_in(whole), asked):
            yield Found(item, _context(own, asked))
            if not (left := left - 1):
                return


def _context(texts: Iterable[str], asked: list[str]) -> tuple[str, str, str] | None:
    return next(filter(None, (search.in_context(handout_words(t), asked) for t in texts)), None)
