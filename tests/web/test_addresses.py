import errno
import socket

import ifaddr
import pytest

from paravent.web.addresses import network_origins, own_origin
from paravent.web.settings import Settings

# As ifaddr lists them on Windows: the name in Settings, the description, the address.
WIFI = ("Wi-Fi", "Intel(R) Wi-Fi 6 AX201 160MHz", "10.0.0.23")
CABLE = ("Ethernet", "Realtek PCIe GbE Family Controller", "192.168.0.10")
HOTSPOT = (
    "Local Area Connection* 2",
    "Microsoft Wi-Fi Direct Virtual Adapter",
    "192.168.137.1",
)
UNREACHABLE = [
    ("vEthernet (WSL)", "Hyper-V Virtual Ethernet Adapter", "192.168.0.1"),
    ("vEthernet (Default Switch)", "Hyper-V Virtual Ethernet Adapter #2", "172.20.16.1"),
    ("Ethernet 2", "VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
    ("VMware Network Adapter VMnet8", "VMware Virtual Ethernet Adapter for VMnet8", "192.168.5.1"),
    ("Connexion au réseau local", "TAP-Windows Adapter V9", "192.168.0.2"),
    ("NordLynx", "NordLynx Tunnel", "10.5.0.2"),
    ("Bureau", "WireGuard Tunnel", "192.168.0.3"),
    ("Ethernet 3", "Cisco AnyConnect Secure Mobility Client Virtual Miniport Adapter", "10.0.0.2"),
    ("Radmin VPN", "Famatech Radmin VPN Ethernet Adapter", "26.1.2.3"),
    # macOS and Linux
    ("bridge100", "bridge100", "192.168.0.4"),
    ("utun3", "utun3", "10.0.0.3"),
    ("virbr0", "virbr0", "192.168.122.1"),
]


@pytest.fixture
def offered(monkeypatch):
    def hosts(*adapters, host="0.0.0.0", unplugged=()):
        listed = [
            ifaddr.Adapter(name, description, [ifaddr.IP(ip, 24, name) for ip in ips])
            for name, description, *ips in adapters
        ]
        gone = [ip for name, _description, ip, *_others in adapters if name in unplugged]

        def bind(_socket, address):
            if address[0] in gone:
                raise OSError(errno.EADDRNOTAVAIL, "not available")

        monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
        monkeypatch.setattr(socket.socket, "bind", bind)
        origins = network_origins(Settings(host=host, port=80))
        return [each.removeprefix("http://").removesuffix(":80") for each in origins]

    return hosts


@pytest.mark.parametrize(
    "wifi",
    [
        WIFI,
        ("Maison", "Realtek RTL8821CE 802.11ac PCIe Adapter", "172.20.10.2"),
        ("en0", "en0", "10.0.0.23"),
        ("wlp3s0", "wlp3s0", "192.168.43.7"),
    ],
)
def test_the_wifi_comes_first_then_the_cable_then_all_that_is_virtual(offered, wifi):
    hosts = offered(*UNREACHABLE, HOTSPOT, CABLE, wifi)

    assert hosts[:3] == [wifi[2], CABLE[2], HOTSPOT[2]]
    assert set(hosts[3:]) == {address for *_names, address in UNREACHABLE}


def test_an_unplugged_adapter_is_not_offered_though_it_keeps_its_address(offered):
    assert offered(WIFI, CABLE, unplugged=["Wi-Fi"]) == [CABLE[2]]


def test_a_cable_that_hyper_v_shares_comes_before_its_private_networks(offered):
    shared = ("vEthernet (Externe)", "Hyper-V Virtual Ethernet Adapter #3", "10.0.0.23")

    assert offered(*UNREACHABLE[:4], shared)[0] == "10.0.0.23"


@pytest.mark.parametrize(
    ("host", "own"),
    [("0.0.0.0", "127.0.0.1"), ("::", "[::1]"), ("::1", "[::1]"), ("localhost", "localhost")],
)
def test_the_hosts_link_is_at_an_address_that_is_listened_to(host, own):
    assert own_origin(Settings(database=None, host=host, port=80)) == f"http://{own}:80"


@pytest.mark.parametrize(
    ("host", "expected"),
    [
        ("127.0.0.1", []),
        ("192.168.1.9", ["192.168.1.9"]),
        ("0.0.0.0", ["192.168.1.9", "172.17.0.1"]),
        ("::", ["[2001:db8::9]"]),
    ],
)
def test_phones_are_expected_no_address_that_they_cannot_reach(host, expected, offered):
    adapters = [
        ("lo", "lo", "127.0.0.1", ("::1", 0, 0)),
        ("docker0", "docker0", "172.17.0.1"),
        ("wlan0", "wlan0", "169.254.3.4", "192.168.1.9", ("fe80::9", 0, 3), ("2001:db8::9", 0, 0)),
    ]

    assert offered(*adapters, host=host) == expected
