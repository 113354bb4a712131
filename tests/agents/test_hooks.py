"""Signed webhooks that start routines."""

import json
import re
from datetime import timedelta

import pytest
import standardwebhooks
from django.test import Client
from django.utils import timezone

from agents.hooks import keys
from agents.routines import editing
from agents.routines.models import Firing, Routine
from audit.models import Event
from orgchart.models import AgentProfile
from tests.shortcuts import card_of, fresh, update
from tools.webhooks.subscriptions import new_secret

MESSAGE = json.dumps({"type": "parcel.left", "data": {"note": "${step1.result} 발송"}})


@pytest.fixture
def routine(staff):
    AgentProfile.objects.update(autonomy=AgentProfile.Autonomy.TEAM)
    mail = {"to": ["a@thai-a.example"], "subject": "Parcel", "body": "${event.note}"}
    routine = Routine(name="Tell", accountable=staff, steps=[{"tool": "send_mail", "args": mail}])
    editing.save(routine, by=staff)
    return routine


@pytest.fixture
def hook(routine, staff):
    return keys.issue(routine, by=staff)


def send(url, secret, body=MESSAGE, message_id="msg_1", minutes_ago=0, **replaced):
    at = timezone.now() - timedelta(minutes=minutes_ago)
    headers = {
        "webhook-id": message_id,
        "webhook-timestamp": str(int(at.timestamp())),
        "webhook-signature": standardwebhooks.Webhook(secret).sign(message_id, at, body),
    } | {f"webhook-{name}": value for name, value in replaced.items()}
    return Client(enforce_csrf_checks=True).post(url, body, "application/json", headers=headers)


def test_a_message_starts_its_routine_once_and_a_person_still_approves(routine, staff, settle):
    (browser := Client()).force_login(staff.user)
    page = browser.post(f"{routine.get_absolute_url()}webhook/").text
    url, secret = re.findall(r"<code>(.*?)</code>", page)

    first, again = send(url, secret), send(url, secret, minutes_ago=1)
    settle()

    assert (first.status_code, again.status_code, first.json()) == (202, 202, again.json())
    assert card_of(Firing.objects.get().run).args["body"] == "${step1.result} 발송"
    assert send(url, secret, message_id="msg_2").json() != first.json()
    page = browser.get(routine.get_absolute_url()).text
    assert url in page
    assert secret not in page + str(list(Event.objects.values("data")))

    browser.post(f"{routine.get_absolute_url()}webhook/remove/")
    assert send(url, secret, message_id="msg_3").status_code == 401


@pytest.mark.parametrize(
    ("fault", "status"),
    [
        ({"secret": new_secret()}, 401),
        ({"minutes_ago": 6}, 401),
        ({"id": "msg_other"}, 401),
        ({"signature": ""}, 401),
        ({"signature": "v1,é"}, 401),
        ({"timestamp": "1e999"}, 401),
        ({"body": "{"}, 400),
        ({"body": "[]"}, 400),
        ({"body": '{"note": "\\u0000"}'}, 400),
        ({"body": " " * 3_000_000}, 413),
    ],
)
def test_a_bad_message_starts_nothing(hook, fault, status):
    assert send(hook.url, **{"secret": hook.secret} | fault).status_code == status
    assert not Firing.objects.exists()


def test_a_message_to_a_stopped_routine_can_be_sent_again_later(hook, staff):
    editing.switch(hook.routine, on=False, by=staff)
    assert send(hook.url, hook.secret).status_code == 409
    editing.switch(hook.routine, on=True, by=staff)
    assert send(hook.url, hook.secret).status_code == 202


def test_a_secret_does_not_pass_to_the_next_accountable_person(hook, manager):
    update(hook.routine, accountable=manager)
    assert send(hook.url, hook.secret).status_code == 401


def test_only_who_may_write_the_routine_gets_a_secret(api, hook, staff, admin, outsider):
    body = {"routine": str(hook.routine_id)}
    assert [api(e).post("hooks/", body).status_code for e in (admin, outsider)] == [403, 400]
    made = api(staff).post("hooks/", body).json()

    assert (made["url"], made["secret"]) == (hook.url, fresh(hook).secret)
    assert send(hook.url, hook.secret).status_code == 401
    assert "secret" not in api(staff).results("hooks/")[0]
    assert api(admin).delete(f"hooks/{hook.pk}/").status_code == 204
