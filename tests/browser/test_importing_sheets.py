import pytest

from tests.browser.devices import axe_violations
from tests.browser.test_every_screen import SMALL_TARGETS
from tests.documents.test_adventures import COPIES

CAST = "Aude\nDuel 3, vive 2\nFille du Baron.\n\n" + COPIES["browser"]


@pytest.fixture
def table(server):
    return server.table()


def previewing(open_device, table, text):
    gm = open_device(table.path).open(f"/t/{table.table}/sheets")
    gm.type("Du texte", text)
    gm.press("Aperçu")
    return gm


def test_a_pasted_cast_is_corrected_then_imported_with_no_secret_shown(table, phone):
    gm = previewing(phone, table, CAST)
    gm.sees("Aude", within="#preview-public")

    assert gm.page.evaluate(SMALL_TARGETS) == []
    assert axe_violations(gm.page) == []
    gm.field("Ranger « vive »").select_option("traits")
    gm.field("Ranger « Fille du Baron").select_option("secret_notes")
    gm.press("Laisser de côté Guillemette")
    gm.page.reload()
    gm.press("Aperçu")
    gm.type("Nom", "Aude la Rousse", within=".draft[aria-label=Aude]")
    with gm.page.expect_navigation():
        gm.page.get_by_role("button", name="Importer ces fiches").click()

    sheets = {sheet["name"]: sheet for sheet in table.get()["characters"]}
    assert list(sheets)[5:] == ["Aude la Rousse", "Estève", "Les lavandières"]
    assert sheets["Aude la Rousse"]["traits"] == {"vive": 2}
    seen = str(table.spectator().get())
    assert [secret for secret in ("Baron.", "Estève", "noyé") if secret in seen] == []


def test_a_refused_file_is_previewed_again_once_corrected(table, laptop, tmp_path):
    (file := tmp_path / "pj.csv").write_text("Nom;Duel\nAude;444")
    gm = laptop(table.path).open(f"/t/{table.table}/sheets")
    gm.field("Ou un fichier").set_input_files(file)
    gm.sees("pj.csv", "444", within="#preview-summary")

    file.write_text("Nom;Duel\nAude;4")
    with gm.page.expect_file_chooser() as asked:
        gm.press("Aperçu")
    gm.sees("choisissez-le à nouveau")
    asked.value.set_files(file)

    gm.sees("Importer ces fiches", within="#preview")


def test_a_correction_made_offline_is_refused_and_not_shown_as_made(table, laptop):
    gm = previewing(laptop, table, CAST)

    gm.context.set_offline(True)
    gm.press("Tous en PNJ")
    gm.sees("La table ne répond pas", "Les joueurs verront", within="#preview-public")
    gm.context.set_offline(False)
    gm.press("Tous en PNJ")

    gm.sees("ne verront aucune", within="#preview-public")


def test_hiding_the_secrets_takes_away_the_pasted_text_and_its_preview(table, laptop):
    gm = previewing(laptop, table, CAST)

    gm.press("Cacher les secrets")

    gm.page.locator("#import-form").wait_for(state="detached")
    gm.never_got("Estève")
