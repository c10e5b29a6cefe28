"""A page whose scripts do not run, and the host's buttons on the home page."""

from playwright.sync_api import expect

from tests.browser.devices import Device, axe_violations
from tests.serving import PATIENCE, ForkedServer

NOT_STARTED, TOO_OLD = "n’a pas fini de se charger", "trop ancien"


def test_a_page_without_its_scripts_shows_and_says_so(camp, laptop):
    gm = laptop(None)
    gm.page.route("**/*.js*", lambda route: route.abort())
    gm.open(camp.path)

    gm.page.evaluate("document.getAnimations().forEach((wait) => wait.finish())")

    gm.sees(NOT_STARTED, "Marcel")
    gm.page.unroute("**/*.js*")
    gm.page.reload()
    gm.sees("Marcel")
    expect(gm.page.get_by_text(NOT_STARTED)).to_be_hidden()
    expect(gm.page.get_by_text(TOO_OLD)).to_be_hidden()


def test_a_browser_that_lacks_what_ios_15_brought_is_told_that_it_is_too_old(server, phone):
    styles = server.client().get("/static/startup.css").text.replace("aspect-ratio", "unknown")
    old = phone(None)
    old.page.route(
        "**/startup.css*", lambda route: route.fulfill(body=styles, content_type="text/css")
    )

    old.open("/").sees(TOO_OLD, "iOS 15")


def test_the_host_backs_up_restores_and_quits(browser, tmp_path):
    server = ForkedServer(str(tmp_path / "tables.db"))
    host = Device(browser, server, phone=False)
    try:
        camp = server.table(name="Le camp")
        host.open(f"/host/{server.host_token}")
        with host.page.expect_download() as download:
            host.follow("Télécharger une sauvegarde")
        camp.http.delete(camp.api).raise_for_status()

        host.open("/").unfold("Restaurer une sauvegarde")
        assert axe_violations(host.page) == []
        host.field("Sauvegarde").set_input_files(download.value.path())
        host.press("Restaurer")
        host.sees("1 table restaurée", "Le camp")

        host.press("Quitter")
        host.sees("Paravent est fermé")
        assert (server.process.wait(PATIENCE), host.faults) == (0, [])
    finally:
        host.context.close()
        server.stop()
