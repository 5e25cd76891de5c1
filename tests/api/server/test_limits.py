import json
from ipaddress import ip_network

import pytest

from tests.support.server import free_port, served, wait_until
from tests.support.site import GOOD
from whygrade.api.server.limits import RateLimit, client_of

PROXIES = [ip_network("10.0.0.0/8")]


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "client"),
    [
        ("192.0.2.1", [b"198.51.100.9"], "192.0.2.1"),
        ("10.0.0.1", [b"198.51.100.9"], "198.51.100.9"),
        ("10.0.0.1", [b"192.0.2.66, 198.51.100.9", b"10.0.0.2"], "198.51.100.9"),
        ("::ffff:10.0.0.1", [b"198.51.100.9:4711"], "198.51.100.9"),
        ("10.0.0.1", [b"192.0.2.66, unknown"], "10.0.0.1"),
        ("10.0.0.1", [], "10.0.0.1"),
    ],
)
def test_only_a_trusted_proxy_may_name_the_client(peer, forwarded_for, client):
    assert client_of(peer, forwarded_for, PROXIES) == client


def test_one_ipv6_subscriber_is_one_client():
    first, same, other = (client_of(peer, [], []) for peer in ("2001:db8::1", "2001:db8::2", "2001:db8:1::1"))
    assert first == same != other
    assert client_of("10.0.0.1", [b"[2001:db8::7]:80"], PROXIES) == first


def test_a_client_may_go_on_after_the_wait_that_it_was_told():
    now = [0.0]
    limit = RateLimit(2, lambda: now[0])
    assert [limit.wait("a"), limit.wait("a"), limit.wait("a"), limit.wait("b")] == [0, 0, 30, 0]
    now[0] = 30
    assert [limit.wait("a"), limit.wait("a")] == [0, 30]


def test_routes_that_compute_are_limited_and_logged_without_the_reader(api):
    flags = ("--rate-limit", 1, "--trusted-proxy", "127.0.0.1", "--access-log")
    reader = {"x-forwarded-for": "192.0.2.1"}
    with served(api.snapshot, *flags, port=free_port()) as server:
        assert server.get("/v1/claims?q=embarrassing", headers=reader).status_code == 200
        for path in ("/v1/claims", "/v1/wording?text=x", "/?q=pox", "/snapshot.sqlite"):
            refused = server.get(path, headers=reader)
            assert (refused.status_code, refused.json()["status"]) == (429, 429)
            assert 0 < int(refused.headers["retry-after"]) <= 60
        exempt = (
            f"/claims/{GOOD}.jsonld",
            f"/claims/{GOOD}.svg",
            f"/badges/en.json?claims={GOOD}",
            "/",
            "/healthz",
        )
        assert {server.get(path, headers=reader).status_code for path in exempt} == {200}
        assert server.get("/v1/claims", headers={"x-forwarded-for": "192.0.2.2"}).status_code == 200
        wait_until(lambda: "/healthz" in server.log())
        log = server.log()
    lines = [json.loads(line) for line in log.splitlines() if not line.startswith("Serving at")]
    assert any(
        line.items() >= {"event": "request", "path": "/v1/claims", "status": 429}.items() for line in lines
    )
    assert "embarrassing" not in log
    assert "192.0.2" not in log
