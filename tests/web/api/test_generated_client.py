"""A client that openapi-python-client makes from the description plays both systems."""

import json
import sys
from importlib import import_module

import pytest

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def models(openapi, tmp_path_factory):
    from openapi_python_client import generate
    from openapi_python_client.config import Config, ConfigFile, MetaType

    folder = tmp_path_factory.mktemp("generated")
    source, package = folder / "openapi.json", folder / "generated_client"
    source.write_text(json.dumps(openapi))
    config = Config.from_sources(
        ConfigFile(post_hooks=[]), MetaType.NONE, source, "utf-8", False, package
    )
    assert generate(config=config) == []
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        patch.setattr(sys, "dont_write_bytecode", True)
        yield import_module("generated_client.models")


def call(seat, operation, **arguments):
    client = import_module("generated_client").AuthenticatedClient(seat.server.url, seat.token)
    route = import_module(f"generated_client.api.play.{operation}")
    return route.sync(seat.table, client=client.set_httpx_client(seat.http), **arguments)


def test_no_two_schemas_share_a_title(openapi):
    schemas = openapi["components"]["schemas"]

    assert [schema["title"] for schema in schemas.values()] == list(schemas)


def test_it_plays_2d6(models, ravine):
    player = ravine.player("Sarana")
    ask = models.AskRoll(type_="ask_roll", character="Sarana", attribute="Force")
    call(ravine, "send_command", body=ask)
    [asked] = call(player, "show_table").pending

    roll = models.Roll(type_="roll", character=asked.character, attribute="Force", dice=[6, 6])
    rolled = call(player, "send_command", body=roll)

    assert rolled.outcome is models.RollOutcome.CRITICAL_FAILURE
    assert rolled.text.startswith("Sarana · Force")
    assert call(player, "read_log").entries[-1] == rolled
    assert call(ravine, "show_table").undo.outcome is rolled.outcome


def test_it_plays_ardeur(models, camp):
    player = camp.player("Marcel")
    bid = models.Bid(type_="bid", character="Marcel", theme="Bagarre")
    step = call(player, "send_command", body=bid)
    [pending] = call(camp, "show_table").pending

    resolve = models.Resolve(type_="resolve", action=step.id, difficulty=1)
    refused = call(player, "send_command", body=resolve)
    action = call(camp, "send_command", body=resolve)

    assert refused.error.code is models.ProblemCode.NOT_ALLOWED
    assert (action.outcome, pending.actor.bid.score) == (models.ActionOutcome.SUCCESS, 2)
    assert call(player, "read_log").entries[-1] == action
