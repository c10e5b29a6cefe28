"""Devices that go from test to test: a new one takes three times as long to show a page."""

from collections import defaultdict

from tests.browser.devices import Device

BLANK = "/static/icon.svg"  # a page of our origin that runs nothing
# What these do to a device would outlast the test, so a device that had one is not lent again.
LASTING = {
    "page": ("add_init_script", "close", "emulate_media", "on", "route", "set_viewport_size"),
    "context": ("add_init_script", "new_cdp_session", "new_page", "on", "route", "set_offline"),
    "clock": ("install", "pause_at", "set_fixed_time", "set_system_time"),
}


def wipe(device):
    """Leaves it nothing but the static files in its cache."""
    device.open(BLANK).page.evaluate("localStorage.clear(), sessionStorage.clear()")
    device.context.clear_cookies()


class Spares:
    def __init__(self, browser):
        self._browser = browser
        self._free = defaultdict(list)
        self._kinds = {}  # of each device that is as good as new once wiped

    def take(self, server, **options):
        kind = server, frozenset(options.items())
        if self._free[kind]:
            return self._free[kind].pop()
        device = Device(self._browser, server, **options)
        self._kinds[device] = kind
        parts = {"page": device.page, "context": device.context, "clock": device.page.clock}
        for part, methods in LASTING.items():
            for method in methods:
                self._retire_at(device, parts[part], method)
        return device

    def give_back(self, device):
        if device not in self._kinds:
            device.context.close()
            return
        wipe(device)
        device.page.mouse.move(0, 0)
        device.taps, device.faults = 0, []
        self._free[self._kinds[device]].append(device)

    def _retire_at(self, device, part, method):
        original = getattr(part, method)

        def retiring(*arguments, **options):
            self._kinds.pop(device, None)
            return original(*arguments, **options)

        setattr(part, method, retiring)
