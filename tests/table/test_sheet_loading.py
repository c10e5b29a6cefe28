"""What a file of sheets brings to a table, and what it may not take away."""

from paravent.core.sheets import ArdeurSheet, ArdeurSheets, RollUnderSheet, RollUnderSheets
from paravent.systems.ardeur.commands import EndAdventure, SpendXp
from paravent.table.commands import LoadSheets, Undo


def load(party, **sheet):
    return party.gm.do(LoadSheets(sheets=ArdeurSheets(characters=(ArdeurSheet(**sheet),))))


def test_an_older_file_does_not_take_back_a_raise_and_says_so(abbaye):
    load(abbaye, name="Odon", traits={"fort": 2, "vif": 3})
    abbaye.gm.do(EndAdventure(xp=3))
    abbaye.gm.do(SpendXp(character="Odon", item="fort", by=3))

    entry = load(abbaye, name="Odon", traits={"fort": 2, "vif": 1})

    assert abbaye.gm.sheet("Odon").traits == {"fort": 3, "vif": 1}
    kept = [(edit.before.value, edit.after.value) for edit in entry.edits if edit.change == "kept"]
    assert kept == [(2, 3)]
    load(abbaye, name="Odon", traits={"fort": 2, "vif": 1})
    abbaye.gm.do(Undo())
    assert abbaye.gm.sheet("Odon").traits == {"fort": 3, "vif": 1}


def test_a_new_character_comes_with_what_play_had_given_it(abbaye):
    saved = {"foi (tool)": 1}
    load(abbaye, name="Odon", traits={"foi": 2}, tools={"foi": 2}, xp=4, saved_xp=saved)
    weaknesses = {"lent": -2, "sot": -1}
    ogre = {"ardeur": 3, "full_ardeur": 12, "weaknesses": weaknesses, "known_weaknesses": ("sot",)}
    load(abbaye, name="Ogre", npc=True, **ogre)

    odon, ogre = abbaye.gm.sheet("Odon"), abbaye.gm.sheet("Ogre")
    assert (odon.xp, [item.xp for item in odon.items]) == (4, [0, 1])
    assert (ogre.ardeur, ogre.full_ardeur, [i.known for i in ogre.items]) == (3, 12, [False, True])


def test_pinned_consequences_come_with_their_character(ravine):
    sheet = RollUnderSheet(name="Odon", attributes={"Force": 3}, consequences=("boiteux",))
    ravine.gm.do(LoadSheets(sheets=RollUnderSheets(characters=(sheet,))))

    assert [item.name for item in ravine.gm.sheet("Odon").items] == ["Force", "boiteux"]
