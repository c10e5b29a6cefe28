import pytest

from tests.web.pages.reading import ids, read, words


@pytest.fixture(scope="module")
def abbey(server):
    gm = server.table("abbaye.yaml")
    gm.do("end_adventure", xp=3)
    gm.do("spend_xp", character="Aldric", item="Foi", by=2)
    return gm


def test_a_sheet_has_the_books_groups_with_inherited_values_told_apart(abbey):
    page = read(abbey, "sheets", character=ids(abbey)["Aldric"])

    assert "Savoirs 3 Theologia 3 (from its group)" in words(page)
    assert "Lingua Latina 5 Medicina 3 (from its group)" in words(page)
    assert "Combat Duel 0" in words(page)
    assert "Patron Sainte Odile 1" in words(page)
    assert "Experience to spend 1" in words(page)
    assert 'aria-label="Experience: 2 of 4"' in page


def test_themes_of_ones_own_follow_the_groups_and_a_small_sheet_is_a_list(abbey, camp):
    perrin = words(read(abbey, "sheets", character=ids(abbey)["Perrin"]))
    marcel = words(read(camp, "sheets", character=ids(camp)["Marcel"]))

    assert "Other themes Musique 3 Connaissance des foires 2" in perrin
    assert "Themes Bagarre 2 Traits" in marcel


def test_secret_notes_are_on_the_gms_screen_and_not_on_what_a_player_gets(abbey):
    aldric, player = ids(abbey)["Aldric"], abbey.player("Aldric")

    assert "cartulaire" in read(abbey, "sheets", character=aldric)
    assert "cartulaire" not in read(abbey, "print", npcs=True)
    assert "cartulaire" not in read(player, "sheets") + read(player, "sheets", panel="edit")


def test_only_the_gm_and_its_player_get_a_sheets_fields(abbey):
    seats = (abbey, abbey.player("Aldric"), abbey.player("Perrin"), abbey.spectator())

    pages = (read(seat, "sheets", character=ids(abbey)["Aldric"], panel="edit") for seat in seats)

    assert ["edit_item" in page for page in pages] == [True, True, False, False]


@pytest.mark.parametrize("path", ["play", "sheets", "print"])
def test_pcs_come_before_an_npc_that_was_there_first(server, path):
    page = read(server.table("caravane.yaml"), path, npcs=True).partition("<main")[2]

    assert page.index("Petit Lou") < page.index("Le chef des pillards")
