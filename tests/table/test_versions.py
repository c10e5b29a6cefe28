from paravent.table.commands import EditCharacter, EditNotepad, Narrate, Undo
from paravent.table.versions import versions_of


def earlier(party, name, start=None):
    page = versions_of(party.state, party.table.journal.get, name, start)
    return [version.text for version in page.versions], page.older


def test_a_text_keeps_a_version_whenever_it_loses_words_and_none_when_it_only_grows(camp):
    for text in ("Raoul ment.", "Raoul, lui, ment.", "Raoul, lui, ment. Ysé sait.", "", "Rien."):
        camp.gm.do(EditNotepad(text=text))

    assert earlier(camp, "notepad.text") == (["Raoul, lui, ment. Ysé sait.", "Raoul ment."], None)


def test_notes_and_secret_notes_have_their_own_versions_even_when_an_undo_erases_them(camp):
    marcel = camp.gm.sheet("Marcel").id
    camp.gm.do(EditCharacter(character=marcel, notes="Doit trois sous."))
    camp["Marcel"].do(EditCharacter(character=marcel, notes="Ne doit rien."))
    camp.gm.do(EditCharacter(character=marcel, secret_notes="Ment."))
    camp.gm.do(Undo())
    camp.gm.do(Narrate(text="Plus rien à rétablir."))

    assert earlier(camp, f"{marcel}.notes") == (["Doit trois sous."], None)
    assert earlier(camp, f"{marcel}.secret_notes") == (["Ment."], None)


def test_every_version_is_reached_page_by_page(camp):
    for number in range(16):
        camp.gm.do(EditNotepad(text=str(number)))

    latest, older = earlier(camp, "notepad.text")
    oldest, end = earlier(camp, "notepad.text", older)

    assert (latest + oldest, end) == ([str(number) for number in range(14, -1, -1)], None)
    assert earlier(camp, "another.text", older) == ([], None)
