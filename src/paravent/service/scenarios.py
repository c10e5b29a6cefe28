"""A table's scenario, its handouts and its images."""

from collections.abc import Mapping, Sequence

from paravent.core.page_drafts import Scenario, image_id
from paravent.core.refusal import Refusal
from paravent.service.play import Play
from paravent.service.reading import reading
from paravent.service.seats.seating import current
from paravent.service.state_cache import StateCache
from paravent.storage import image_rows
from paravent.systems.referee import Answer
from paravent.table.handouts import HandoutView, handouts_seen, may_see_image
from paravent.table.pages import PageView, in_order, page_view
from paravent.table.scenario_commands import LoadScenario
from paravent.table.seat import Seat
from paravent.table.state import is_id


class Scenarios:
    def __init__(self, cache: StateCache, play: Play) -> None:
        self._cache = cache
        self._play = play

    def pages(self, gm: Seat) -> list[PageView]:
        """In order, each before those under it."""
        gm.must_be_gm()
        with reading(self._cache, gm) as table:
            state = table.state
        return [page_view(state, page, depth) for page, depth in in_order(state)]

    def load(self, gm: Seat, scenario: Scenario, key: str | None = None) -> Answer:
        """The images go first, so that no page lacks one, but only if the load would pass."""
        command = LoadScenario(pages=scenario.pages)
        if scenario.images and key is None:
            self._play.preview(gm, command)
        self._add_images(gm, scenario.images)
        return self._play.do(gm, command, key)

    def add_image(self, gm: Seat, reduced: bytes) -> str:
        """Gives its id."""
        self._add_images(gm, {image_id(reduced): reduced})
        return image_id(reduced)

    def image(self, seat: Seat, id: str) -> bytes:
        """One that this seat may not see is like one that does not exist."""
        for content in self.images(seat, [id]):
            return content
        raise Refusal("not_found", "There is nothing at this address.")

    def images(self, seat: Seat, ids: Sequence[str]) -> list[bytes]:
        """Those that this seat may see."""
        if not ids:
            return []
        with reading(self._cache, seat) as table:
            seen = (id for id in ids if is_id(id) and may_see_image(table.state, seat, id))
            found = [image_rows.get(table.connection, seat.table, id) for id in seen]
        return [content for content in found if content]

    def handouts(self, seat: Seat) -> list[HandoutView]:
        with reading(self._cache, seat) as table:
            return handouts_seen(table.state, seat)

    def _add_images(self, gm: Seat, images: Mapping[str, bytes]) -> None:
        for id, content in images.items():
            with self._cache.writing(gm.table) as table:
                current(table, gm).must_be_gm()
                self._cache.quotas.check(table.stored)
                image_rows.add(table.connection, gm.table, id, content)
