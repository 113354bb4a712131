import base64

import pytest
from django.db import connection

from audit.models import Event
from orgchart import tenancy
from tests.shortcuts import call
from tests.tools.connectors.systems import HANG_UP, KEY, STALL, System
from tools import registry
from tools.models import ToolCall


def listing(more="", top=""):
    return (
        f"{top}\noperations: {{list: {{description: L, request: GET /items, read: true, {more}}}}}"
    )


def fault(made):
    return made.answer["error"]["code"]


def test_a_list_is_read_to_its_end_with_exact_amounts(erp, manager):
    made = call(manager, "erp_list_receivables", as_of="2026-01-31")

    assert [row["balance"] for row in made.result] == [
        "1200.55",
        3400000,
        "80.00",
        "15.10",
        "990.00",
    ]
    assert made.table["rows"][1] == ["한빛상사", "KRW", "3400000"]
    assert [request.query["as_of"] for request in erp.requests] == ["2026-01-31"] * 3


@pytest.mark.parametrize(
    ("paging", "answers", "asked"),
    [
        ("{by: page, parameter: p}", [[1, 2], [3], []], ["1", "2", "3"]),
        ("{by: offset, parameter: p}", [[1, 2], [3], (204,)], ["0", "2", "3"]),
        ("{by: link}", [(200, [1, 2], {"Link": '<items?p=b>; rel="next"'}), [3]], [None, "b"]),
        (
            "{by: link, next: more}, result: rows",
            [{"rows": [1], "more": "?p=b"}, {"rows": [], "more": "?p=c"}, {"rows": [2, 3]}],
            [None, "b", "c"],
        ),
        (
            "{by: page, parameter: p, first: 0, total: all}, result: rows",
            [{"rows": [1, 2], "all": 3}, (429, b"", {"Retry-After": 0}), {"rows": [3], "all": 3}],
            ["0", "1", "1"],
        ),
    ],
)
def test_each_way_of_paging(paging, answers, asked, scripted, manager):
    shop = scripted(listing(f"paging: {paging}"), *answers)
    assert call(manager, "shop_list").result == [1, 2, 3]
    assert [request.query.get("p") for request in shop.requests] == asked


def test_a_list_that_stops_short_or_goes_round_is_an_error(scripted, manager):
    shop = scripted(listing("result: rows, paging: {by: page, parameter: p, total: all}"))
    first = {"rows": [1, 2], "all": 3}
    for second, words in [
        ((500,), "500"),
        ((204,), "has 3 rows"),
        ({"rows": [], "all": 3}, "has 3 rows"),
        (first, "repeat"),
        ({"message": "Sign in"}, "does not fit"),
    ]:
        shop.answers = [first, second]
        made = call(manager, "shop_list")
        assert (made.status, words in made.summary) == ("failed", True), made.summary


def test_what_a_failed_read_says_of_trying_again(scripted, manager):
    shop = scripted(listing("error: problem", "timeout: 0.3"))
    for answer, code in [
        (STALL, "unavailable"),
        (HANG_UP, "unavailable"),
        ((503,), "unavailable"),
        ((404, b"Gone\x00"), "refused"),
        ((200, b"<html>Sign in"), "refused"),
        ({"problem": "Closed period"}, "refused"),
        ({"name": "\x00"}, "refused"),
    ]:
        shop.answers = [answer]
        assert fault(call(manager, "shop_list")) == code, answer
    shop.answers = [(429, b"", {"Retry-After": 40}), (204,)]
    assert call(manager, "shop_list").answer["error"]["retry_after"] == 40
    empty = call(manager, "shop_list")
    assert (empty.status, empty.result) == ("succeeded", None)


def test_no_request_leaves_the_connectors_own_allowed_server(scripted, serve, manager, settings):
    other = serve(System())
    moved, linked = (302, b"", {"Location": other.url}), {"rows": [1], "more": other.url}
    shop = scripted(listing("result: rows, paging: {by: link, next: more}"), moved, linked)
    assert [fault(call(manager, "shop_list")) for _ in range(2)] == ["refused", "refused"]

    settings.STAFFROOM_OUTBOUND_HOSTS = []

    assert "STAFFROOM_OUTBOUND_HOSTS" in call(manager, "shop_list").summary
    assert (len(shop.requests), other.requests) == (2, [])


def test_an_argument_stays_in_its_place(scripted, manager):
    shop = scripted(
        """
        operations:
          get:
            description: One item.
            request: GET /items/{id}
            read: true
            query: {format: json}
            parameters:
              id: {required: true}
              $filter: {}
              json: {type: boolean}
              X-Unit: {in: header}
        """,
        {},
    )
    call(manager, "shop_get", {"id": "A/1?x#", "$filter": "a&b=c", "json": True, "X-Unit": "7"})
    for bad in [{"id": ".."}, {"id": "a/../b"}, {"id": ""}, {"id": "1", "X-Unit": "a\nb: c"}]:
        assert fault(call(manager, "shop_get", bad)) == "invalid_arguments"

    [request] = shop.requests
    assert (request.path, request.headers["X-Unit"]) == ("/items/A%2F1%3Fx%23", "7")
    assert request.query == {"$filter": "a&b=c", "json": "true", "format": "json"}


@pytest.mark.parametrize(
    ("auth", "sent"),
    [
        ("{type: bearer}", f"Bearer {KEY}"),
        ("{type: basic}", f"Basic {base64.b64encode(KEY.encode()).decode()}"),
        ("{type: query, name: key}", KEY),
    ],
)
def test_the_credential_reaches_the_system_and_nothing_else(auth, sent, scripted, manager, caplog):
    echo = {"you sent": sent}
    shop = scripted(listing(top=f"auth: {auth}"), echo, (401, echo), HANG_UP)

    assert [call(manager, "shop_list").status for _ in range(3)] == ["succeeded", *["failed"] * 2]

    assert sent in (shop.requests[0].headers["Authorization"], shop.requests[0].query.get("key"))
    with connection.cursor() as cursor:
        cursor.execute("SELECT * FROM connectors_connector, connectors_historicalconnector")
        kept = [cursor.fetchall(), *ToolCall.objects.values(), *Event.objects.values(), caplog.text]
    assert KEY not in str(kept)
    assert sent.split()[-1] not in str(kept)


def test_the_tools_are_one_companys_and_keep_to_scope(erp, scripted, staff, outsider):
    scripted(listing(top="any_scope: true"), [1])

    assert fault(call(staff, "erp_list_receivables")) == "forbidden"
    assert call(staff, "shop_list").result == [1]
    with tenancy.within(outsider.tenant):
        assert registry.all_tools() == registry.built_in()
    assert erp.requests == []
