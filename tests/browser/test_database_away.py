from playwright.sync_api import expect

from tests.browser.devices import Device
from tests.hosting.club import running
from tests.serving import ForkedServer


def test_pages_show_that_the_database_is_away_and_come_back_by_themselves(
    browser, private_postgres
):
    with running(ForkedServer(private_postgres.new_database())) as server:
        table = server.table()
        gm = Device(browser, server, phone=False).open(table.path)
        player = Device(browser, server, phone=True).open(table.player("Marcel").path)
        gm.sees("en ligne", within="#play-for")

        private_postgres.stop()
        gm.sees("hors ligne", within=".connection")
        player.page.reload()
        player.sees("La base ne répond pas")
        private_postgres.start()

        gm.sees("enregistré", within=".connection")
        expect(player.within("#me")).to_contain_text("Marcel")
        for device in (gm, player):
            device.context.close()
