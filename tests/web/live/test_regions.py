import json

import pytest
from jinja2 import Environment

from paravent.core.i18n import current_language, speaking
from paravent.web.live.feeds import RegionFeed, StateFeed
from paravent.web.live.regions import region

SOURCE = """
{% macro item(word) %}{{ note(word) }}<li>{{ word|lower }} {{ language() }}</li>{% endmacro %}
{% macro page(words) %}{% for id, word in words.items() %}{{ region(id, item, word) }}{% endfor %}
{%- endmacro %}
{% macro twice() %}{{ region("a", item, "one") }}{{ region("a", item, "two") }}{% endmacro %}
"""


@pytest.fixture
def drawn():
    return []


@pytest.fixture
def macros(drawn):
    helpers = {"region": region, "language": current_language}
    helpers["note"] = lambda word: drawn.append(word) or ""
    return Environment(autoescape=True).from_string(SOURCE, helpers).module


class Client:
    def __init__(self, macros):
        self.language = "en"
        self.feed = RegionFeed(self._place)
        self._page = macros.page

    def _place(self, words):
        with speaking(self.language):
            region("page", self._page, words)

    def show(self, drawings=None, **words):
        return self.feed.update(words, {} if drawings is None else drawings)

    def event(self):
        return json.loads(self.feed.take() or "{}").get("regions")

    def having_seen(self, **words):
        self.show(**words)
        self.event()
        return self


def test_a_new_client_gets_every_region(macros):
    client = Client(macros)

    client.show(a="épée", b="arc")

    assert client.event() == {
        "page": "<!--#a--><!--#b-->",
        "a": "<li>épée en</li>",
        "b": "<li>arc en</li>",
    }


def test_only_the_region_whose_arguments_differ_is_drawn_and_sent(macros, drawn):
    client = Client(macros).having_seen(a="épée", b="arc")
    drawn.clear()

    client.show(a="épée", b="dague")

    assert (drawn, client.event()) == (["dague"], {"b": "<li>dague en</li>"})


@pytest.mark.parametrize("word", ["arc", "ARC"])
def test_no_visible_difference_is_no_event(macros, word):
    client = Client(macros).having_seen(a="arc")

    assert (client.show(a=word), client.event()) == (False, None)


def test_a_region_that_left_the_screen_is_sent_again_when_it_returns(macros):
    client = Client(macros).having_seen(a="arc").having_seen()

    client.show(a="arc")

    assert client.event() == {"page": "<!--#a-->", "a": "<li>arc en</li>"}


def test_another_language_draws_everything_again(macros):
    client = Client(macros).having_seen(a="arc")
    client.language = "fr"

    client.show(a="arc")

    assert client.event() == {"a": "<li>arc fr</li>"}


def test_a_slow_client_holds_only_what_its_latest_screen_shows(macros):
    client = Client(macros)

    for n in range(100):
        client.show(kept="arc", **{f"n{n}": "dague"})

    assert client.event().keys() == {"page", "kept", "n99"}


def test_seats_share_a_drawing_only_when_they_see_the_same_thing(macros, drawn):
    clients, drawings = [Client(macros) for _ in range(3)], {}

    for client, word in zip(clients, ("secret", "public", "public"), strict=True):
        client.show(drawings, a=word)

    assert drawn == ["secret", "public"]
    assert ["secret" in client.event()["a"] for client in clients] == [True, False, False]


def test_a_newcomer_draws_only_what_nobody_has_on_screen(macros, drawn):
    seated, newcomer, drawings = Client(macros).having_seen(a="arc", b="secret"), Client(macros), {}
    drawn.clear()

    seated.feed.share(drawings)
    newcomer.show(drawings, a="arc", b="dague")

    assert drawn == ["dague"]
    assert newcomer.event().keys() == {"page", "a", "b"}


def test_neither_a_text_nor_an_id_can_pass_for_a_slot(macros):
    client = Client(macros)

    client.show(**{"--><b>": "<!--#page-->"})

    assert client.event() == {
        "page": "<!--#--&gt;<b&gt;-->",
        "--&gt;<b&gt;": "<li>&lt;!--#page--&gt; en</li>",
    }


def test_two_different_regions_cannot_share_an_id(macros):
    feed = RegionFeed(lambda _data: region("page", macros.twice))

    with pytest.raises(ValueError, match="the id a"):
        feed.update(None, {})


def test_a_slow_bot_gets_the_latest_state_once():
    feed = StateFeed(str.encode)
    for state in ("first", "second"):
        feed.update(state, {})

    assert (feed.take(), feed.update("second", {}), feed.take()) == (b"second", False, b"")
