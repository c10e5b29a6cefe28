import pytest

from paravent.ardeur import LineKind
from paravent.ardeur.terms import difficulty_word, line_kind_word
from paravent.core.i18n import LANGUAGES, _, speaking
from paravent.roll_under import Mode, Outcome, terms


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("word", "members"),
    [
        (terms.outcome_word, Outcome),
        (terms.outcome_prompt, Outcome),
        (terms.mode_word, Mode),
        (line_kind_word, LineKind),
    ],
)
def test_each_member_has_words_of_its_own(language, word, members):
    with speaking(language):
        assert len({word(member) for member in members}) == len(members)


def test_six_difficulties_have_a_label():
    with speaking("fr"):
        labels = {n: label for n in range(12) if (label := difficulty_word(n))}

    assert list(labels) == [1, 2, 3, 5, 7, 11]
    assert labels[5] == "maîtrisé"


@pytest.mark.parametrize(
    ("name", "worded"),
    [("Un cavalier", "un cavalier"), ("Les paysans", "les paysans"), ("Le Goff", "Le Goff")],
)
def test_a_french_article_loses_its_capital_within_a_sentence(name, worded):
    with speaking("fr"):
        assert _("Against {character}", character=name) == f"Contre {worded}"
