"""Promise 7: a log that cannot be changed unnoticed."""

from contextlib import suppress
from functools import partial
from io import StringIO

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, transaction

from audit import backlog, hashing, log, verification
from audit.models import Chain, Event
from audit.redaction import redact
from config import settings as configured
from tests.shortcuts import at_once


@pytest.fixture
def events(demo):
    return Event.objects.filter(tenant_id=demo.pk)


@pytest.fixture
def tamper(demo):
    """What someone with the database's own keys could do."""

    def run(sql, *params):
        with connection.cursor() as cursor:
            cursor.execute("ALTER TABLE audit_event DISABLE TRIGGER USER")
            cursor.execute(f"{sql} AND tenant_id = %s", [*params, demo.pk])

    return run


def first_bad_event(tenant, checkpoint=None):
    with pytest.raises(verification.BrokenChain) as caught:
        verification.verify(tenant.pk, checkpoint)
    return caught.value.sequence


@pytest.mark.parametrize(
    "sql", ["UPDATE audit_event SET actor = 'x'", "DELETE FROM audit_event", "TRUNCATE audit_event"]
)
def test_the_database_refuses_to_change_an_event(demo, sql):
    with pytest.raises(DatabaseError), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(sql)


@pytest.mark.parametrize(
    "change",
    ["actor = 'owner'", "data = '{}'", "at = at + interval '1 microsecond'", "run_id = tenant_id"],
)
def test_an_edited_event_is_found(demo, tamper, change):
    tamper(f"UPDATE audit_event SET {change} WHERE sequence = 5")
    assert first_bad_event(demo) == 5


def test_a_removed_event_is_found(demo, tamper):
    tamper("DELETE FROM audit_event WHERE sequence = 5")
    assert first_bad_event(demo) == 5


def test_reordered_events_are_found(demo, tamper):
    for old, new in [(5, 10**9), (6, 5), (10**9, 6)]:
        tamper("UPDATE audit_event SET sequence = %s WHERE sequence = %s", new, old)
    assert first_bad_event(demo) == 5


def test_a_cut_off_tail_is_found_against_a_checkpoint(demo, events, tamper):
    (checkpoint,) = (point for point in verification.checkpoints() if point.tenant_id == demo.pk)
    tamper("DELETE FROM audit_event WHERE sequence > 10")
    assert first_bad_event(demo) == 11

    Chain.objects.filter(pk=demo.pk).update(length=10, hash=events.last().hash)

    assert verification.verify(demo.pk) == 10
    assert first_bad_event(demo, checkpoint) == 11


def test_a_chain_rebuilt_without_the_key_is_found(demo, settings):
    settings.STAFFROOM_AUDIT_KEY, key = "a guess", settings.STAFFROOM_AUDIT_KEY
    with pytest.raises(ImproperlyConfigured):
        log.record("by a worker with the wrong key", demo, by=None)
    Chain.objects.update(key_mark=hashing.key_mark())
    log.record("forged", demo, by=None)
    settings.STAFFROOM_AUDIT_KEY = key
    assert first_bad_event(demo) == Event.objects.get(action="forged").sequence


def test_the_command_names_the_first_bad_event(demo, tamper, tmp_path):
    with (tmp_path / "kept.json").open("w") as file:
        call_command("audit", "checkpoint", stdout=file)
    call_command("audit", "verify", "--checkpoint", file.name, stdout=StringIO())
    tamper("UPDATE audit_event SET actor = 'owner' WHERE sequence IN (7, 9)")
    with pytest.raises(CommandError, match="demo: event 7 "):
        call_command("audit", "verify", stdout=StringIO())


def test_any_json_value_survives_storage_and_verifies(demo):
    log.record("odd", demo, by=None, values=[1e22, 0.1, -0.0, 10**30, "é", {"b": 1, "aa": None}])
    assert verification.verify(demo.pk)


def test_a_block_that_fails_takes_its_events_with_it(demo, events):
    with log.atomic():
        log.record("kept", demo, by=None)
        with suppress(ZeroDivisionError), log.atomic():
            log.record("dropped", demo, by=None)
            raise ZeroDivisionError
    assert [event.action for event in events.filter(action__in=["kept", "dropped"])] == ["kept"]


def test_events_that_wait_on_disk_are_kept_and_dropped_like_any(
    demo, outsider, events, monkeypatch
):
    monkeypatch.setattr(backlog, "BYTES_IN_MEMORY", 1000)
    before = {tenant: verification.verify(tenant.pk) for tenant in (demo, outsider.tenant)}
    with log.atomic():
        for number in range(20):
            for tenant in before:
                log.record("kept", tenant, by=None, number=number)
                with suppress(ZeroDivisionError), log.atomic():
                    log.record("dropped", tenant, by=None, text="long " * 500)
                    raise ZeroDivisionError
    assert [event.data["number"] for event in events.filter(action="kept")] == [*range(20)]
    assert [verification.verify(tenant.pk) - length for tenant, length in before.items()] == [
        20,
        20,
    ]


def test_writers_at_once_keep_one_chain(committing, demo, events):
    before = events.count()
    assert at_once(*[partial(log.record, "raced", demo, by=None)] * 8) == [None] * 8
    assert verification.verify(demo.pk) == before + 8


def test_secrets_never_reach_the_log(demo, events, settings):
    settings.OPENAI_API_KEY = "a-key-with-no-known-shape"
    log.record(
        "leaky",
        demo,
        by=None,
        nested=[{"password": "hunter2", "api_key": "abc", "tokens": 12}],
        text=f"use {settings.OPENAI_API_KEY}, stf_{'x' * 40} or smtp://me:hunter2@host",
    )
    assert events.last().data == {
        "nested": [{"password": "[hidden]", "api_key": "[hidden]", "tokens": 12}],
        "text": "use [hidden], [hidden] or smtp://[hidden]@host",
    }


@pytest.mark.parametrize("form", ["sk-{}", "stf_{}", "whsec_{}", "Bearer {}", "smtp://me:{}@host"])
def test_each_form_of_secret_is_hidden_in_a_text_that_has_no_other(form):
    assert "x" not in redact(f"Use {form.format('x' * 20)}.")


def test_every_key_among_the_settings_is_hidden(settings):
    names = [name for name in dir(configured) if name.endswith(("_KEY", "_SECRET", "_TOKEN"))]
    assert "STAFFROOM_RATE_FEED_KEY" in names
    for name in names:
        setattr(settings, name, f"the value of {name}")
        assert redact(f"Refused the value of {name}.") == "Refused [hidden].", name
