"""Tokens, forged requests and secrets, as a browser meets them."""

import re

from playwright.sync_api import expect

MARKERS = ("Fantôme-7Q", "trait-7Q", "faiblesse-7Q", "notes-7Q", "plan-7Q", "suite-7Q")
KEEP_UPDATES = """{
  window.updates = [];
  const { json } = Response.prototype;
  Response.prototype.json = async function () {
    const answer = await json.call(this);
    updates.push(JSON.stringify(answer));
    return answer;
  };
}"""


def plant_secrets(camp):
    sheet = {"themes": {"Ruse": 2}, "traits": {"trait-7Q": 1}, "weaknesses": {"faiblesse-7Q": 1}}
    camp.do("add_character", name="Fantôme-7Q", npc=True, notes="notes-7Q", **sheet)
    bid = {"theme": "Ruse", "description": "plan-7Q"}
    secret = camp.do("act", character="Fantôme-7Q", bid=bid, difficulty=1, secret=True)
    camp.do("note", entry=secret["id"], text="suite-7Q")
    camp.do("bid", character="Marcel", against="Raoul", description="plan-7Q")
    camp.do("start_scene", title="Après les secrets")


def test_a_token_leaves_the_address_bar_for_a_cookie_that_scripts_cannot_read(camp, phone):
    seat = camp.player("Raoul")
    player = phone(seat.path)

    [cookie] = player.context.cookies()
    assert (cookie["httpOnly"], cookie["sameSite"]) == (True, "Lax")
    assert camp.server.client(cookie["value"]).get(seat.api).json()["seat"] == seat.get()["seat"]
    assert player.page.evaluate("[location.href, document.cookie, isSecureContext]") == [
        f"{player.origin}/t/{camp.table}",
        "",
        False,
    ]
    player.never_got(seat.token, cookie["value"])


def test_previewing_an_invitation_takes_no_seat(server, camp):
    preview = server.client().get(f"/j/{camp.get('/seats')['invitation']}")

    assert (preview.status_code, "set-cookie" in preview.headers) == (200, False)
    assert len(camp.get("/seats")["seats"]) == 1


def test_a_request_that_another_site_could_forge_does_nothing(server, camp):
    browser = server.client()
    page = browser.get(camp.path, follow_redirects=True)

    forged = browser.post(f"{camp.api}/commands", content='{"type": "undo"}')

    assert (forged.status_code, len(camp.get()["characters"])) == (403, 5)
    policy = page.headers["content-security-policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy


def test_no_page_and_no_update_holds_a_secret_of_another_seat(camp, phone):
    for seat in (camp.player("Raoul"), camp.spectator()):
        device = phone(seat.path)
        device.page.add_init_script(KEEP_UPDATES)
        device.page.reload()
        if not camp.get()["scene"]:
            plant_secrets(camp)
        hidden = camp.get()["characters"][-1]["id"]
        device.sees("Après les secrets")
        updates = device.page.evaluate("updates")

        for path in ("", "/sheets", "/tv", "/story", "/story/cast", "/clues", "/rules"):
            device.open(f"/t/{camp.table}{path}?character={hidden}").never_got(*MARKERS, "Espion")
        assert updates and not re.search("7Q|Espion", "".join(updates))


def test_hiding_the_secrets_puts_away_what_is_typed_until_they_are_shown(ravine, laptop):
    gm = laptop(ravine.path)
    gm.type("Ce qui est tenté", "Sentir le poison")
    gm.type("Récit", "Le traître est")

    gm.press("Cacher les secrets")
    gm.sees("Les secrets sont cachés")
    typed = gm.within("textarea, input").evaluate_all("(all) => all.map((f) => f.value).join()")
    assert not re.search("poison|traître", typed + gm.page.content())

    gm.press("Montrer les secrets")
    expect(gm.field("Ce qui est tenté")).to_have_value("Sentir le poison")


def test_the_gm_can_hide_secrets_or_put_the_table_on_a_television(camp, laptop):
    plant_secrets(camp)
    camp.do("adjust", character="Fantôme-7Q", by=1)
    gm = laptop(camp.path)
    gm.play_for("Fantôme-7Q")
    gm.sees("Fantôme-7Q", "plan-7Q", "suite-7Q")

    gm.press("Cacher les secrets")
    gm.sees("Les secrets sont cachés")
    gm.never_got(*MARKERS, "Espion")
    gm.press("Montrer les secrets")
    gm.sees("Fantôme-7Q")

    with gm.context.expect_page() as opened:
        gm.menu("Vue pour la télévision")
    own_tab, gm.page = gm.page, opened.value
    gm.sees("Après les secrets", within=".tv")
    gm.menu("Fiches")
    gm.sees("Marcel", within=".sheets")
    gm.never_got(*MARKERS, "Espion")
    assert gm.page.evaluate("[history.length, opener]") == [2, None]

    gm.within("#menu > summary").click()
    gm.press("English")
    gm.sees("Sheets", within="h1")
    gm.page.close()
    gm.page = own_tab
    gm.page.reload()
    gm.sees("Cacher les secrets")
