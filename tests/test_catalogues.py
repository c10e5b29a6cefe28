import re
from collections import defaultdict

from hatch_build import typeset
from tests import catalogues


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {name for form in forms(text) for name in re.findall(r"\{\w*|%\(\w+\)", form)}


def test_every_message_has_its_french():
    assert catalogues.missing() == {}


def test_no_translation_outlives_its_message():
    assert catalogues.left_over() == []


def test_a_translation_fills_the_same_placeholders():
    wrong = [
        m.id for _, m in catalogues.in_french() if placeholders(m.id) != placeholders(m.string)
    ]

    assert wrong == []


def test_a_message_is_translated_in_one_catalogue_only():
    homes = defaultdict(list)
    for name, message in catalogues.in_french():
        homes[forms(message.id)[0]].append(name)

    assert {message: names for message, names in homes.items() if len(names) > 1} == {}


def test_french_is_typeset_when_compiled():
    assert typeset("L'arc « long » : 5 % ?") == "L’arc «\xa0long\xa0»\xa0: 5\xa0%\xa0?"
