"""A page's text stays text, and the right words become links."""

import re

import pytest

from paravent.web.screens import markdown, npcs
from paravent.web.screens.image_urls import drawing
from paravent.web.screens.page_links import finder

CAST = [("m", "Mahaut de Brézé"), ("b", "Gros Benoît"), ("g", "Les gabelous")]


def links(text, attributes=None):
    find = finder(text, CAST, {"p": "Le grenier à sel"}, attributes)
    html = "".join(block.html for block in markdown.blocks(text, find))
    return re.findall(r'href="\?([^"]*)">([^<]*)', html)


@pytest.mark.parametrize(
    "hostile",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)>",
        "![pixel](https://example.org/p) ![](//example.org/p) ![](data:image/png;base64,AA)",
        "[ici](javascript:alert(1)) [là](https://example.org) <https://example.org>",
        '![x" onload="alert(1)](image:../../x)',
        "| a |\n|:-:|\n| <b>x</b> |",
    ],
)
def test_no_html_link_or_remote_image_comes_out_of_a_page(hostile):
    assert re.findall(r"<(?:script|img|a|b)\b|style=", markdown.drawn(hostile)) == []


def test_the_tables_own_image_is_drawn_and_a_links_address_is_kept():
    with drawing("t1"):
        html = markdown.drawn("![La carte](image:abc) [source](https://example.org)")

    assert '<img src="/api/v1/tables/t1/images/abc" alt="La carte">' in html
    assert "source (https://example.org)" in html


def test_wrapped_prose_runs_on_and_short_lines_stay_lines():
    wrapped = "Le chemin file tout droit entre deux miroirs d'eau, et personne\nn'y travaille."

    assert "<br>" not in markdown.drawn(wrapped)
    assert "<br>" in markdown.drawn("Roses\nÉpines")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("De nuit, la difficulté est de 5.", [("panel=difficulty:5", "difficulté est de 5")]),
        ("Difficulté **3**", [("panel=difficulty:3", "Difficulté "), ("panel=difficulty:3", "3")]),
        ("difficulté 40, 30d6 et 2d66", []),
        ("avec 1d6 gabelous", [("panel=throw:1", "1d6"), ("character=g", "gabelous")]),
        ("Mahaut a un gros sac.", [("character=m", "Mahaut")]),
        ("Voir le grenier à sel.", [("page=p", "le grenier à sel")]),
    ],
)
def test_what_becomes_a_link_in_ardeur(text, expected):
    assert links(text) == expected


def test_in_2d6_an_attribute_is_a_link_where_it_is_meant_and_a_difficulty_is_not():
    found = links("La force du courant (difficulté 3) : un jet de force, ou DEX.", ["Force", "DEX"])

    assert [words for _address, words in found] == ["force", "DEX"]


def test_the_names_to_keep_are_those_of_hidden_and_masked_npcs_less_what_is_public():
    cast = [
        ("1", "Mahaut de Brézé", "La pèlerine", True),
        ("2", "Aymar de Brézé", None, True),
        ("3", "Isambert", None, False),
    ]

    assert npcs.secret_names(cast) == ["Isambert", "Mahaut", "Mahaut de Brézé"]
