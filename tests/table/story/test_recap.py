from paravent.core.i18n import speaking
from paravent.systems.ardeur.commands import DeclareWon, TakeDrain, TakeWeakness
from paravent.table.commands import Adjust, LoadSheets, Narrate, StartScene, Undo
from paravent.table.entry_words import details, headline
from paravent.table.story.chronicle import chronicle_markdown
from paravent.table.story.recap import recap
from tests.table.party import ABBAYE, CAMP, MemoryParty


def a_fight():
    party = MemoryParty(ABBAYE)
    party.gm.do(StartScene(title="Le gué", cast=("Un chien errant",)))
    party.gm.do(Narrate(text="Un grondement.\nPuis *rien*."))
    party.plays("chien: crocs", "Perrin")
    party.gm.do(TakeWeakness(name="mordu"))
    party.plays("Perrin: Amour", difficulty=1, intent="Une erreur")
    party.gm.do(Undo())
    party.plays("Renaud: Duel + tient + destin", "chien", dice=(5, 2), intent="Chasser la bête")
    party.gm.do(TakeDrain())
    party.gm.do(DeclareWon())
    return party


def test_the_recap_gives_intents_wounds_and_falls_less_what_was_undone():
    [scene] = recap(a_fight().spectator.log)

    assert (scene.title, *scene.lines) == (
        "Le gué",
        "Un grondement.\nPuis *rien*.",
        "Perrin is left with “mordu” −3",
        "Chasser la bête — Renaud de Vaux-la-Pierre beats Un chien errant, margin 9",
        "Un chien errant is out",
        "The PCs win the scene",
    )


def test_the_chronicle_is_made_of_narration_intents_and_dice():
    story = chronicle_markdown("", a_fight().spectator.log)

    assert "Un grondement.\n\nPuis \\*rien\\*." in story
    assert "***Chasser la bête***\n\n**Renaud" in story
    assert "Duel 4 + tient parole 2 + fate (5 − 2) = 9" in story


def test_a_load_of_sheets_is_one_line():
    party = MemoryParty(CAMP)

    assert details(party.gm.do(LoadSheets(sheets=ABBAYE))) == []


def test_french_contracts_the_article_of_a_name():
    gift = MemoryParty(ABBAYE).gm.do(Adjust(character="Le Noyé", by=1))

    with speaking("fr"):
        assert headline(gift) == "Le MJ donne 1 d’ardeur au Noyé"
