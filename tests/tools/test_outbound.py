import pytest

from tools import outbound


@pytest.fixture
def hosts(settings):
    settings.STAFFROOM_OUTBOUND_HOSTS = ["ERP.example", "db.example:8443", "*.chat.example"]


@pytest.mark.parametrize(
    "address",
    [
        "https://erp.example/orders?page=2",
        "http://Erp.Example:80/",
        "https://db.example:8443/",
        "https://a.b.chat.example/hook",
    ],
)
def test_a_listed_host_is_allowed(hosts, address):
    assert outbound.check(address) is None


@pytest.mark.parametrize(
    "address",
    [
        "https://other.example/",
        "https://erp.example:8443/",
        "https://db.example/",
        "https://erp.example.other.example/",
        "https://erp.example@other.example/",
        "https://other.example/#@erp.example",
        "https://notchat.example/",
        "https://chat.example/",
        "ftp://erp.example/",
        "erp.example",
        "https://erp.example:port/",
        "",
    ],
)
def test_any_other_address_is_refused(hosts, address):
    with pytest.raises(outbound.NotAllowed):
        outbound.check(address)


def test_with_no_hosts_listed_nothing_is_reached(listen):
    server = listen(allowed=False)
    with outbound.client() as client, pytest.raises(outbound.NotAllowed):
        client.get(server.url)
    assert server.requests == []


def test_a_redirect_is_followed_only_to_an_allowed_host(listen):
    first, second, unlisted = listen(), listen(), listen(allowed=False)
    first.answers = [(302, {"Location": second.url}), (302, {"Location": unlisted.url})]

    with outbound.client(follow_redirects=True) as client:
        assert client.get(first.url).status_code == 204
        with pytest.raises(outbound.NotAllowed):
            client.get(first.url)

    assert (len(second.requests), len(unlisted.requests)) == (1, 0)
