"""The OpenAPI description says what the server does, and its page needs no internet."""

import json
import re

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from jsonschema_rs import Draft202012Validator
from schemathesis import GenerationMode, checks

from tests.web.api.test_who_may import ROUTES

COMMANDS = "/api/v1/tables/{table}/commands"
FUZZED = [
    (route.method, route.path.partition("?")[0])
    for route in ROUTES
    if not route.path.endswith("/events")  # it never ends
]


@pytest.fixture(scope="module")
def schema(openapi):
    schema = schemathesis.openapi.from_dict(openapi)
    schema.config.generation.update(with_security_parameters=False)  # or many would stop at 401
    return schema


def operations(openapi):
    return [operation for methods in openapi["paths"].values() for operation in methods.values()]


def test_the_description_is_valid_and_names_nothing_internal(openapi, schema):
    text = json.dumps(openapi)

    schema.validate()

    named = set(re.findall(r'"#/components/schemas/([^"]+)"', text))
    assert named == set(openapi["components"]["schemas"])
    assert "paravent__" not in text
    assert len({each["operationId"] for each in operations(openapi)}) == len(ROUTES)


def test_every_answer_is_typed_and_every_error_is_our_own_object(openapi):
    error = {"application/json": {"schema": {"$ref": "#/components/schemas/ErrorAnswer"}}}

    for operation in operations(openapi):
        success, *refusals = operation["responses"].items()
        assert {status: about["content"] for status, about in refusals} == {
            "4XX": error,
            "503": error,
        }
        assert success[0] == "204" or all(c["schema"] for c in success[1]["content"].values())


def test_a_stream_sends_the_events_that_are_described(openapi, camp, ravine, follow):
    answer = openapi["paths"]["/api/v1/tables/{table}/events"]["get"]["responses"]["200"]
    [described] = answer["content"].values()
    validator = Draft202012Validator(described["schema"] | {"components": openapi["components"]})
    duel = {"character": "Marcel", "against": "Espion"}
    camp.do("act", **duel, bid={"theme": "Bagarre"}, opponent_bid={})
    camp.do("bid", **duel, theme="Bagarre")
    ravine.do("roll", score=4)
    ravine.do("ask_roll", character="Sarana", attribute="Force")

    for seat in (camp, camp.player("Marcel"), ravine):
        [event] = follow(seat).events
        validator.validate(event)
    del event["log"]["entries"][-1]["id"]
    assert not validator.is_valid(event)


def test_the_reference_page_has_every_route_and_type_and_loads_nothing_from_outside(
    server, openapi
):
    browser = server.client()
    page = browser.get("/docs").raise_for_status()
    links = set(re.findall(r'(?:src|href)="([^"]*)"', page.text))

    assert all(f"{method} {path}<" in page.text for method, path in FUZZED)
    assert set(openapi["components"]["schemas"]) <= set(re.findall(r'id="(\w+)"', page.text))
    assert "default-src 'none'" in page.headers["content-security-policy"]
    assert [link for link in links if not re.match(r"#|/(?!/)", link)] == []
    for link in links:
        assert f'id="{link[1:]}"' in page.text or browser.get(link).status_code == 200


@pytest.mark.parametrize(("method", "path"), FUZZED)
@pytest.mark.slow
def test_generated_requests_get_the_answers_that_are_described(server, schema, method, path):
    tables = [server.table("camp.yaml")]
    if path == COMMANDS:
        tables.append(server.table("ravine.yaml"))
    operation = schema[path][method]
    cases = operation.as_strategy() | operation.as_strategy(GenerationMode.NEGATIVE)
    own = {"Authorization": f"Bearer {server.host_token}", "X-Forwarded-For": "192.0.2.5"}
    addresses = [{"table": gm.table, "code": gm.get("/seats")["invitation"]} for gm in tables]

    @settings(
        max_examples=60 if path == COMMANDS else 4,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(cases)
    def send(case):
        for real in addresses:
            for name in real.keys() & case.path_parameters.keys():
                case.path_parameters[name] = real[name]
            case.call_and_validate(
                base_url=server.url,
                headers=own,
                proxies={"no_proxy": "127.0.0.1"},
                checks=[
                    checks.not_a_server_error,
                    checks.status_code_conformance,
                    checks.content_type_conformance,
                    checks.response_schema_conformance,
                ],
            )

    send()
