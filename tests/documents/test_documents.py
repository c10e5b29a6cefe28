import json
import re

import pytest

from paravent.documents import read_sheet_file, sheet_shape
from tests.documents.helpers import CASES, characters, read, refusal

AUDE = {"Aude": {"themes": {"Guerre": 2}, "traits": {"loyale": 1}}}


@pytest.mark.parametrize(
    "text",
    [
        "SYSTÈME: Ardeur\nPersonnages:\n- Nom: Aude\n  Thème: {Guerre: 2}\n  serments: {loyale: 1}",
        "personnages :\n- personnage : Aude\n  thèmes : Guerre 2\n  traits : [loyale +1]",
        "- name: Aude\n  themes:\n  - Guerre: '2'\n  traits: {loyale: 1.0}\n  tools:",
        "# Aude\n---\nname: Aude\nthemes: {Guerre: +2}\ntraits: {loyale: 1}\n---\n",
        "-\xa0name:\xa0Aude\n\xa0\xa0themes:\xa0 {Guerre:\xa02}\n  traits: loyale 1",
        "characters:\n\t- name: Aude\n\t\tthemes: {Guerre: 2}\n\t\ttraits: {loyale: 1}",
        "```yaml\n- name: Aude\n  themes: {Guerre: 2}\n  traits: {loyale: 1}\n```\n",
        '[{"name":"Aude",\n\t"themes":{"Guerre":2},"traits":{"loyale":1},"notes":null}]',
        '{"characters": [{"name": "Aude", "themes": {"Guerre": 2,}, "traits": {"loyale": 1}},]}',
    ],
)
def test_a_document_may_be_written_in_many_ways(text):
    assert characters(text) == AUDE


@pytest.mark.parametrize("name", ["no", "007", "true", "1e3", "2026-03-02", "12:30"])
def test_a_name_that_yaml_would_convert_stays_as_written(name):
    text = f"- name: {name}\n  attributes:\n    {name}: 3"

    assert characters(text) == {name: {"attributes": {name: 3}}}


def test_what_the_sheets_command_prints_reads_back():
    sheets = read_sheet_file(CASES / "camp.yaml").sheets

    assert read(json.dumps(sheet_shape(sheets) | {"warnings": ["…"]})).sheets == sheets


@pytest.mark.parametrize("text", ['[{"name": "\\ud83c\\udfb2"}]', '- name: "\\U0001f3b2"'])
def test_an_escaped_emoji_is_one_character(text):
    assert characters(text, "a.yaml") == {"🎲": {}}


def test_a_character_may_be_modelled_on_another():
    text = "- &garde {name: Garde, npc: yes, tools: {pique: 1}}\n- {<<: *garde, nom: Sergent}"

    assert characters(text, "a.yaml")["Sergent"] == {"npc": True, "tools": {"pique": 1}}


def test_an_anchor_may_have_an_accent():
    text = "- &aîné {name: A, npc: yes}\n- {<<: *aîné, name: B}"

    assert characters(text, "a.yaml")["B"] == {"npc": True}


@pytest.mark.parametrize(
    ("last", "cause"),
    [("  name: B", "given twice"), ("  notes: [a", "not valid"), ("  notes: \x1b", "not valid")],
)
def test_a_long_file_is_held_to_the_same_rules_as_a_short_one(last, cause):
    text = "# é\n" * 20_000 + "- name: no\n"

    assert list(characters(text, "a.yaml")) == ["no"]
    assert re.match(f"Line 20002.*{cause}", str(refusal(text + last, "a.yaml")))


def test_ardeur_is_left_to_the_table_unless_it_is_given():
    sheets = read("- {name: A, themes: {}}\n- {name: B, ardeur: 0}").sheets

    assert [sheet.ardeur for sheet in sheets.characters] == [None, 0]
    assert [sheet["ardeur"] for sheet in sheet_shape(sheets)["characters"]] == [6, 0]


@pytest.mark.parametrize(
    ("second_line", "cause"),
    [
        ("  attributes: {Force: true}", "not “true”"),
        ("  attributes: {Force: 2.5}", "not “2.5”"),
        ("  attributes: {Force: -2}", "from 1 to 6"),
        ("  attributes: {Force: }", "“Force” has no value"),
        ("  attributes: {Force: [1]}", "a single value"),
        ("  attributes: {Force: " + "9" * 5000 + "}", "from 1 to 6"),
        ("  weaknesses: {lent: 0}", "from -99 to -1"),
        ("  traits: {Œil: 1, oeil: 2}", "the same name"),
        ("  ardeur: 1000", "from 0 to 999"),
        ("  npc: peut-être", "yes or no"),
        ("  nom: B", "given twice"),
        ("  contexts: {nuit: 2}", "check its indentation"),
        ("  notes: " + "a" * 10_001, "10000 characters at most"),
        ('  notes: "\\0"', "control character"),
        ('  notes: "\\ud800"', "not valid YAML"),
        ('  notes: "\\UFFFFFFFF"', "not valid YAML"),
        ("  notes: \x1b", "not valid YAML"),
        ('  notes: "jamais fermé\n\n\n', "not valid YAML"),
        ("  themes: {Guerre: 2\n- name: B", "not valid YAML"),
        ("  notes: *gras*", "in quotes"),
        ("  notes: !!python/name:os.getcwd ''", "put it in quotes"),
        ("- name: " + "a" * 121, "120 characters at most"),
        ("- npc: true", "needs a name"),
        ("- Raoul", "needs a name"),
        ("--- [name: B]", "a second document"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_names_its_line_and_cause(second_line, cause):
    refused = refusal(f"- name: A\n{second_line}", "a.yaml")

    assert (refused.code, refused.parameters["line"]) == ("bad_sheet", 2)
    assert cause in str(refused)


def test_a_fault_in_json_names_its_line():
    refused = refusal('[{"name": "A",\n"themes": {"Guerre": 1,\n"Guerre": 2}}]')

    assert refused.parameters["line"] == 3


def test_one_file_keeps_to_one_system():
    refused = refusal("- name: A\n  attributes: {Force: 2}\n- name: B\n  ardeur: 3")

    assert "Line 4: this belongs to Ardeur, whereas line 2 belongs to 2d6" in str(refused)
