"""However play goes, the updates of a screen add up to the page that a reload would give."""

import json
from contextlib import closing, suppress
from dataclasses import replace
from random import Random

import pytest

from paravent.core.refusal import Refusal
from paravent.service import Service
from paravent.web.live.feeds import RegionFeed
from paravent.web.screens.screen_context import Screen
from paravent.web.screens.whole_pages import live_page, page_html
from tests.table.party import CAMP, RAVINE, Party
from tests.table.random_commands import RandomCommands, results_in
from tests.web.pages.live_screen import assemble


def screen_of(someone):
    return Screen(
        name="play",
        seat=someone.seat,
        own_seat=someone.seat,
        television=False,
        hiding=False,
        language="fr",
        character=None,
        action=None,
        page=None,
        tunnel_lost=False,
        panel=None,
        origins=("http://table.test",),
        hosted=False,
        can_be_gm=False,
    )


def screens_of(party):
    gm, first = screen_of(party.gm), party.gm.view.characters[0].id
    return [
        *map(screen_of, party.guests),
        gm,
        replace(gm, hiding=True, seat=gm.seat.as_spectator(), language="en"),
        replace(gm, character=first),
        replace(gm, panel="scene"),
    ]


def play_a_step(party, random):
    someone = party.gm if random.random() < 0.7 else random.choice(party.guests)
    results = results_in(party.gm.log[-5:])
    with suppress(Refusal):
        someone.do(RandomCommands(random, someone.view, results).command())


@pytest.mark.parametrize("sheets", [CAMP, RAVINE], ids=["ardeur", "2d6"])
@pytest.mark.slow
def test_every_region_that_is_sent_has_a_slot_and_every_slot_its_region(tmp_path, sheets):
    with closing(Service(str(tmp_path / "tables.db"))) as service:
        party, random = Party(service, sheets), Random(1)
        clients = [(each, RegionFeed(live_page(service, each)), {}) for each in screens_of(party)]
        for step in range(80):
            play_a_step(party, random)
            seats, drawings = [each.own_seat.id for each, *_rest in clients], {}
            data = service.screens.screen_data(party.id, seats)
            for screen, feed, regions in clients:
                feed.update(data[screen.own_seat.id], drawings)
                regions |= (sent := json.loads(feed.take() or "{}").get("regions", {}))
                html = assemble(regions)

                assert sent.keys() <= regions.keys()
                assert step % 10 or html in page_html(service, screen, None)
