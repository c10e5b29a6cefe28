"""All that is not play itself, done from the pages with no terminal and no file to edit."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.serving import SHEETS

HOSTILE = ['Zoé; la "Rousse"', "=1+1", "<b>Gui</b>"]
LISTS = ("name", "npc", "ardeur", "attributes", "themes", "traits", "tools", "weaknesses")


def sheets(table):
    return [{key: each.get(key) for key in LISTS} for each in table.get()["characters"]]


def test_a_new_user_goes_from_the_hosts_link_to_a_result_on_a_phone(server, laptop, phone):
    gm = laptop(f"/host/{server.host_token}")
    gm.press("Le col des Trois-Veuves")
    address = gm.within(".address").text_content()
    player = phone(address[address.index("/j/") :])

    player.press("Isaure")
    player.bid("Pistage", "oreille fine")
    gm.choose("3", within=".pending")
    gm.press("Tout valider")

    player.sees("Isaure réussit, marge 1")


def test_a_clubs_many_tables_leave_room_to_start_another(server, laptop):
    oldest, *_others, latest = (server.table(name=f"Soirée {n:02}") for n in range(30))
    host = laptop(f"/host/{server.host_token}")

    expect(host.within(f'[href="/t/{latest.table}"]')).to_be_in_viewport()
    expect(host.field("Nom de la table")).to_be_in_viewport()
    host.unfold("Autres tables")
    expect(host.within(f'[href="/t/{oldest.table}"]')).to_be_visible()


def test_a_table_is_created_typed_in_exported_imported_and_deleted(server, laptop, tmp_path):
    gm, note = laptop(f"/host/{server.host_token}"), "Une longue note. " * 300
    gm.type("Nom de la table", "Saisie")
    gm.press("Créer la table")
    for name in HOSTILE:
        # The last sheet has a field of that name too, and a new page's scripts may not be in yet.
        expect(gm.page.locator("[data-ready] #new-character")).to_be_visible()
        gm.type("Nom du personnage", name)
        gm.press("Créer la fiche")
        gm.type("Ajouter : faiblesse", "myope -2")
        gm.page.keyboard.press("Enter")
        gm.sees("myope", within="#undo")
        gm.type("Notes, pour", note)
        gm.page.keyboard.press("Tab")
        gm.sees("Les notes", within="#undo")
        gm.follow("+ Ajouter")
    gm.menu("Réglages")
    with gm.page.expect_download() as download:
        gm.follow("Exporter la table")
    download.value.save_as(tmp_path / "archive.json")
    gm.unfold("Supprimer la table")
    gm.press("Oui, supprimer")

    gm.unfold("Importer une table")
    expect(gm.within(".shelf").filter(has_text="Saisie")).to_have_count(0)
    gm.field("Archive").set_input_files(tmp_path / "archive.json")
    gm.press("Importer la table")

    expect(gm.within("#play-for .name")).to_have_text(HOSTILE)
    gm.follow("<b>Gui</b>", "#play-for")
    gm.follow("Fiche", ".playing")
    gm.follow("Modifier")
    expect(gm.field("Notes, pour")).to_have_value(note)
    expect(gm.field("Valeur de « myope »")).to_have_value("2")


def test_a_deleted_table_comes_back_from_the_home_page_with_its_players(server, laptop, join):
    table = server.table(name="Le gué perdu")
    player, host = join(table, "Marcel"), laptop(f"/host/{server.host_token}")
    table.do("narrate", text="La brume se lève.")
    host.open(f"/t/{table.table}/settings").unfold("Supprimer la table")
    host.press("Oui, supprimer")

    host.sees("La table est supprimée")
    expect(player.within("[data-table]")).to_have_count(0)
    player.faults.clear()  # Chromium logs the 404 of a table that is gone
    host.press("La récupérer", within='.deleted:has-text("Le gué perdu")')

    host.sees("1 table restaurée")
    player.open(f"/t/{table.table}").sees("La brume se lève.")


def test_the_button_says_what_a_restore_would_lose(server, camp, laptop, tmp_path):
    (file := tmp_path / "backup.db").write_bytes(server.host.get("/server/backup").content)
    for _ in range(2):
        camp.do("narrate", text="À oublier")
    host = laptop(f"/host/{server.host_token}")

    host.unfold("Restaurer une sauvegarde")
    host.within("#restore input").set_input_files(file)
    host.within(f'[value="{camp.table}"]').check()
    host.press("Restaurer, et perdre 2 modifications")

    host.sees("1 table restaurée")
    assert len(camp.get("/log")["entries"]) == 1


def test_giving_up_a_seat_leads_home_even_when_the_update_tells_of_it_first(camp, phone):
    player, held = phone(None), []
    player.open(camp.player("Marcel").path).page.route("**/seat", lambda route: held.append(route))
    player.within("#menu > summary").click()
    with player.page.expect_request("**/seat"):
        player.page.get_by_role("button", name="Libérer cette place").click()

    # The seat is given up, and its poll ends, while the answer is held back.
    [seat] = [each["id"] for each in camp.get("/seats")["seats"] if each["role"] == "player"]
    camp.http.delete(f"{camp.api}/seats/{seat}").raise_for_status()
    camp.do("narrate", text="La table continue.")
    held[0].fulfill(status=204)

    expect(player.page).to_have_url(f"{player.origin}/")


@pytest.mark.parametrize("reference", ["camp.yaml", "ravine.yaml"])
def test_every_sample_file_imports_after_its_preview_as_one_act(server, laptop, reference):
    table = server.table(reference)
    expected, gm = sheets(table), laptop(table.path)

    for file in sorted(SHEETS.glob(f"{reference.removesuffix('.yaml')}*")):
        table.do("undo")
        gm.open(f"/t/{table.table}/sheets").field("Ou un fichier").set_input_files(file)
        gm.sees("Avant d’importer", expected[-1]["name"], within="#preview")
        assert sheets(table) == []
        gm.press("Importer ces fiches")
        gm.sees("À la table", within="#log")
        assert sheets(table) == expected, file.name


def test_a_faulty_file_is_refused_with_its_line_and_pasted_text_shows_what_changes(ravine, laptop):
    gm = laptop(ravine.path).open(f"/t/{ravine.table}/sheets")
    for file in sorted((SHEETS / "bad").iterdir()):
        with gm.page.expect_response("**/preview*"):
            gm.field("Ou un fichier").set_input_files(file)
        gm.sees(file.name, "Ligne", within="#preview-summary")

    gm.type("Du texte", "Sarana\nForce 5\n\nGaspard\nEsprit 2")
    gm.press("Aperçu")

    gm.sees("Force 4 devient Force 5", "Gaspard", within="#preview")


def test_the_gm_sees_who_is_connected_then_moves_frees_and_revokes_a_seat(camp, laptop, join):
    gm, player = laptop(camp.path), join(camp, "Marcel")
    gm.follow("Inviter")
    gm.sees("en ligne", within=".seat")
    invitation = gm.within(".address b").text_content()

    gm.unfold("Marcel")
    gm.choose("Raoul")
    player.follow("Raoul")
    player.sees("Raoul", within="#me")
    gm.choose("Marcel", "Raoul")
    expect(player.within(".tv")).to_be_visible()
    gm.unfold("Renouveler")
    gm.press("Oui, la renouveler")
    expect(gm.within(".address b")).not_to_have_text(invitation)
    gm.unfold("Retirer cette place")
    gm.press("Oui, retirer", within=".seat")

    player.sees("Vous n’avez pas de place ici")


def test_quick_npcs_contexts_trouble_and_table_rules(camp, laptop, phone):
    gm, knight = laptop(camp.path), phone(camp.player("Chevalier").path)

    gm.follow("+ PNJ rapide")
    gm.type("Nom", "Troll", "#quick-npc")
    gm.type("Niveau", "7")
    gm.type("Traits, du meilleur", "énorme, coriace")
    gm.press("Faire entrer en scène")
    gm.unfold("Nouveau contexte")
    gm.type("Contexte à déclarer", "pont étroit")
    gm.press("Déclarer")
    knight.unfold("Jouer une faiblesse")
    knight.press("orgueilleux")
    gm.press("Accepter, et donner 2")
    knight.sees("8 d’ardeur")
    knight.page.reload()
    knight.unfold("Jouer une faiblesse")
    knight.type("Contexte à acheter", "embuscade")
    knight.type("Chevalier", "3")
    knight.press("Acheter le contexte")
    gm.has_ardeur(Troll=28, Chevalier=5)
    gm.menu("Réglages")
    gm.choose("Plusieurs contextes")
    knight.sees("Plusieurs contextes par mise : oui")
    knight.choose("embuscade", "pont étroit")

    knight.sees("Score 4 · coût 1", within=".composer footer")


def test_an_update_leaves_the_root_alone_since_touching_it_restyles_everything(ravine, phone):
    player = phone(ravine.player("Sarana").path)
    player.page.evaluate("""() => {
        window.touched = [];
        new MutationObserver((all) => touched.push(...all.map((each) => each.attributeName)))
            .observe(document.documentElement, { attributes: true });
    }""")

    ravine.do("narrate", text="Il pleut.")

    player.sees("Il pleut.")
    assert player.page.evaluate("touched") == []


def test_each_seat_has_its_own_language_and_the_results_are_the_same(ravine, laptop, phone):
    gm, sarana = laptop(ravine.path), phone(ravine.player("Sarana").path)
    other_tab = phone(ravine.player("Sarana").path)
    sarana.page.locator("#menu > summary").click()
    sarana.press("English")
    expect(other_tab.page.locator("html")).to_have_attribute("lang", "en")

    sarana.unfold("Real dice")
    sarana.choose("Force")
    sarana.type("Real dice", "51")
    sarana.press("Roll")

    sarana.sees("Partial success", within=".spotlight")
    gm.sees("Succès partiel", within=".spotlight")
    assert '"outcome":"partial_success"' in ravine.http.get(f"{ravine.api}/archive").text


def test_a_result_is_copied_as_markdown_without_the_clipboard_api(ravine, laptop):
    ravine.do("roll", character="Sarana", attribute="Force", dice=[5, 1], note="*cheville*")
    gm = laptop(ravine.path)

    gm.unfold("⋯", "#log")
    gm.press("Copier en Markdown")
    gm.sees("Copié")
    gm.field("Ce qui est tenté").press("ControlOrMeta+v")

    expect(gm.field("Ce qui est tenté")).to_have_value(re.compile(r"Sarana.*\\\*cheville\\\*"))


def test_a_table_reopened_after_a_day_starts_with_where_it_stopped(server, camp, laptop):
    camp.do("start_scene", title="Le camp")
    camp.do("open_action", character="Raoul", difficulty=3)
    gm = laptop(camp.path)
    gm.never_got("Où nous en étions")
    server.stop()
    with closing(sqlite3.connect(server.location)) as database, database:
        long_ago = "json_replace(body, '$.told.at', '2020-01-01T20:00:00Z')"
        database.execute(f"UPDATE entries SET body = {long_ago} WHERE table_id = ?", [camp.table])

    server.start()
    gm.page.reload()

    gm.sees("Le camp", "On attend Raoul", within="#recap")


def test_a_player_who_tapped_the_wrong_character_gives_it_up(camp, join):
    player = join(camp, "Marcel")

    player.page.locator("#menu > summary").click()
    player.press("Libérer cette place")

    player.sees("Vous avez une invitation")
    assert len(camp.get("/seats")["seats"]) == 1


def test_a_gm_who_tries_a_players_seat_has_a_way_back(camp, laptop):
    gm = laptop(camp.path).open(f"/j/{camp.get('/seats')['invitation']}")
    gm.press("Marcel")
    gm.sees("Marcel", within="#me")

    gm.page.locator("#menu > summary").click()
    gm.press("Quitter cette place")

    gm.sees("Espion", within=".cast-column")
