"""What the other tests rely on in a device that is lent to them."""

from tests.browser.devices import axe_violations


def test_a_device_is_lent_again_with_no_seat_and_no_draft(spares, server, camp):
    used = spares.take(server, phone=True).open(camp.player("Chevalier").path)
    used.extras()
    used.type("Description", "Je tire l'épée")
    spares.give_back(used)

    assert spares.take(server, phone=True) is used
    assert (used.context.cookies(), used.page.evaluate("localStorage.length")) == ([], 0)
    spares.give_back(used)


def test_a_device_that_a_test_has_altered_is_not_lent_again(spares, server):
    altered = spares.take(server, phone=True).open("/")
    altered.page.add_init_script("window.altered = true")

    spares.give_back(altered)

    assert altered.page.is_closed()


def test_a_device_notes_a_request_to_another_name_and_axe_a_nameless_button(phone, server):
    device = phone(None).open("/")
    device.page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert axe_violations(device.page) == [["button-name", "<button></button>"]]
    elsewhere = f"http://localhost:{server.port}/healthz"

    with device.page.expect_event("requestfailed"):
        device.page.evaluate("(address) => location.assign(address)", elsewhere)

    assert f"request to {elsewhere}" in device.faults
    device.context.close()
    device.faults.clear()
