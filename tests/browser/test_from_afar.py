"""Behind a proxy that holds streams back, cuts idle requests and ends TLS."""

import re

import pytest
from playwright.sync_api import expect

from paravent.discord import poster
from tests.browser.devices import HOST
from tests.discord_standin.channels import limited
from tests.proxy import Proxy
from tests.serving import InProcessServer

MARKER, DISCORD_ID = "MARQUEUR", "80351110224678912"
FORCE = {"character": "Sarana", "attribute": "Force"}
HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.hasFocus = () => !hidden;
  document.dispatchEvent(new Event("visibilitychange"));
}"""
LISTEN = """
  window.heard = [];
  OscillatorNode.prototype.start = () => heard.push("tone");
  OscillatorNode.prototype.stop = () => {};
  window.Notification = class {
    static requestPermission = async () => "granted";
    constructor(title, { body }) { heard.push(`${title} / ${body}`); }
    close() {}
  };
  window.Worker = class extends Worker {
    constructor(url) { super(url.replace(/[0-9]+$/, "200")); }
  };
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its own, since it is restarted."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(poster, "LOOK_EVERY", 0.1)
        running = InProcessServer(str(tmp_path_factory.mktemp("afar") / "tables.db"), cached=True)
        yield running
        running.stop()
    assert running.errors == []


@pytest.fixture
def start_proxy(server, tmp_path):
    started = []

    def start(**options):
        started.append(Proxy(server.port, tmp_path, **options))
        return started[-1]

    yield start
    for proxy in started:
        proxy.close()


@pytest.fixture
def afar(device):
    def open_device(proxy, path=None, *, phone=True):
        opened = device(None, phone=phone, ignore_https_errors=True)
        opened.origin = f"https://{HOST}:{proxy.server_port}"
        return opened.open(path) if path else opened

    return open_device


def has_turn(device, waited=True):
    title = expect(device.page)
    (title.to_have_title if waited else title.not_to_have_title)(re.compile("À vous"))


def test_a_network_that_hangs_is_noticed_within_five_seconds_of_a_tap(ravine, phone):
    player = phone(None)
    player.page.clock.install()
    with player.page.expect_request(re.compile(r"\?poll=\w")):
        player.open(ravine.player("Sarana").path).choose("Force")
    player.page.evaluate("() => { window.fetch = () => new Promise(() => {}); }")

    player.page.get_by_role("button", name="Lancer").click()
    player.page.clock.run_for(5000)

    assert player.page.evaluate("""() => "offline" in document.documentElement.dataset""")
    assert "attend une réponse" in player.within("#outbox").inner_text()


def test_a_poll_that_died_in_silence_is_replaced_at_the_next_tap(ravine, phone):
    player = phone(None)
    player.page.add_init_script("""{
        const real = fetch;
        window.fetch = (url, ...rest) =>
            url.includes("?poll=") ? new Promise(() => {}) : real(url, ...rest);
    }""")
    player.open(ravine.player("Sarana").path).choose("Force")

    player.press("Lancer")

    player.sees("Sarana · Force 4", within=".spotlight")


def test_polls_that_are_cut_keep_the_page_online_with_its_draft_and_its_focus(
    ravine, start_proxy, afar
):
    proxy = start_proxy(idle=0.3)
    player = afar(proxy, ravine.player("Sarana").path)
    player.open(f"/t/{ravine.table}/sheets?panel=edit")
    player.page.evaluate("""() => new MutationObserver(() => (window.wentOffline = true))
        .observe(document.documentElement, { attributeFilter: ["data-offline"] })""")
    notes = player.page.locator("textarea[name=notes]").first
    notes.press_sequentially("Une corde")

    for title in ("Le pont", "Le gué"):
        with player.page.expect_event("requestfailed"):
            pass
        ravine.do("start_scene", title=title)
        player.sees(title)

    expect(notes).to_be_focused()
    expect(notes).to_have_value("Une corde")
    assert not player.page.evaluate("window.wentOffline")


def test_a_hidden_tab_holds_no_connection_and_still_rings_once_at_its_turn(
    ravine, start_proxy, afar
):
    player = afar(start_proxy(idle=None))
    player.context.add_init_script(LISTEN)
    player.open(ravine.player("Sarana").path).open(f"/t/{ravine.table}/remote")
    player.choose("Faire sonner", "Afficher une notification")
    player.open(f"/t/{ravine.table}")
    player.page.wait_for_selector("[data-ready]")
    player.page.evaluate(HIDE, True)
    connections = []
    player.page.on("request", lambda request: connections.append(request.url))

    ravine.do("ask_roll", **FORCE, visibility="private")

    has_turn(player)
    expect(player.page.locator("link[rel=icon]")).to_have_attribute("href", re.compile("turn"))
    assert [url for url in connections if "/live/" in url] == []
    player.page.evaluate(HIDE, False)
    ravine.do("start_scene", title="Le pont")
    player.sees("Le pont")
    heard = ["tone", "tone", "À vous / On attend Sarana\xa0: un jet"]
    assert player.page.evaluate("heard") == heard
    ravine.do("cancel", action=ravine.get()["pending"][0]["id"])
    has_turn(player, False)


def test_the_page_gives_each_link_and_takes_a_webhook_and_a_discord_id(
    server, ravine, laptop, phone, channel
):
    origin = f"http://{HOST}:{server.port}"
    server.host.put("/server/address", json={"url": origin}).raise_for_status()
    gm = laptop(ravine.path).open(f"/t/{ravine.table}/remote")

    row = gm.page.locator(".personal").filter(has_text="Sarana")
    row.get_by_role("button").click()
    expect(row.locator("output")).to_contain_text(origin)
    player = phone(row.locator("output").inner_text().removeprefix(origin))
    gm.type("L'adresse du webhook", channel.url)
    gm.press("Publier dans ce salon")
    gm.sees("est enregistrée")
    player.open(f"/t/{ravine.table}/remote").type("Votre identifiant", DISCORD_ID)
    player.press("Enregistrer")
    player.sees("Vous serez mentionné")

    ravine.do("ask_roll", **FORCE)
    channel.until("On attend Sarana")
    assert channel.messages[0].notified == {DISCORD_ID}


@pytest.fixture
def evening(server, start_proxy, afar, channel):
    """Seats a game master and two players behind the proxy. The first has a Discord id."""
    proxy, gms_proxy = start_proxy(idle=5), start_proxy(idle=5)
    origin = f"https://{HOST}:{proxy.server_port}"
    server.host.put("/server/address", json={"url": origin}).raise_for_status()

    def sit_down(table, *characters):
        table.http.headers["Accept-Language"] = "fr"
        channel.follow(table)
        seats = list(map(table.player, characters))
        given = {"discord_id": DISCORD_ID}
        seats[0].http.put(f"/t/{table.table}/discord-id", json=given).raise_for_status()
        devices = [afar(gms_proxy, table.path, phone=False), *(afar(proxy, s.path) for s in seats)]
        table.do("start_scene", title="Le pont")
        channel.until("Le pont")
        channel.script.append(limited(0.1))
        return devices

    yield sit_down
    assert [path for path, body in proxy.passed if MARKER.encode() in body] == []
    assert any(MARKER.encode() in body for _path, body in gms_proxy.passed)


def ends_well(table, channel, *devices):
    """After a restart, all are still at the table, and the channel has the whole public story."""
    table.server.stop()
    table.server.start()
    table.do("narrate", text="Le jour se lève.")
    table.do("start_scene", title="Le retour")
    for device in devices:
        device.sees("Le retour")
    channel.until("Le retour")

    assert channel.story == channel.chronicle(table, since="## Le pont", language="fr")
    posted = channel.messages + channel.deleted
    assert {id for message in posted for id in message.notified} == {DISCORD_ID}
    assert channel.script == [] and MARKER not in repr(posted)


def test_an_evening_of_2d6(ravine, evening, channel):
    _gm, sarana, maelle = devices = evening(ravine, "Sarana", "Maëlle")

    ravine.do("roll", **FORCE, visibility="secret", reason=MARKER)
    ravine.do("ask_roll", **FORCE, intent="Franchir le ravin")
    has_turn(sarana)
    maelle.sees("Le pont")
    has_turn(maelle, False)
    channel.until("On attend Sarana")
    sarana.press("Lancer")
    has_turn(sarana, False)
    ravine.player("Maëlle").do("roll", character="Maëlle", attribute="Esprit", reason="Je veille")
    for device in devices:
        device.sees("Je veille")

    ends_well(ravine, channel, *devices)


def test_an_evening_of_ardeur(camp, evening, channel):
    gm, marcel, raoul = devices = evening(camp, "Marcel", "Raoul")

    camp.do("add_quick_npc", name=MARKER, level=3)
    duel = {"character": "Raoul", "against": "Marcel", "intent": "Garder la dernière chope"}
    camp.player("Raoul").do("bid", **duel, written="Raoul: Bagarre", spoken=True)
    has_turn(marcel)
    channel.until("On attend Marcel")
    marcel.bid("Bagarre")
    has_turn(gm)
    camp.do("resolve", action=camp.get()["pending"][0]["id"])
    has_turn(raoul)
    camp.player("Raoul").do("spend_margin", choice="context", name="sol glissant")
    for device in devices:
        device.sees("sol glissant")

    ends_well(camp, channel, *devices)
