"""Requests with a model, against a scripted endpoint."""

import json
from decimal import Decimal

import pytest
from django.core.cache import cache
from django.db import connection

from agents import roster, runner
from agents.llm import client, completions
from agents.llm.errors import ModelError
from agents.models import ModelCall
from audit.models import Event
from memory import session
from orgchart import budgets, changes
from orgchart.models import Budget
from tests.shortcuts import card_of, fresh, run_plan
from tools import cards
from tools.models import ToolCall

MAIL = {"to": ["a@thai-a.example"], "subject": "Hello", "body": "Good morning."}


def writes_of(run):
    return list(ToolCall.objects.filter(run_id=run.pk, is_write=True))


def set_up(agent, **fields):
    for name, value in fields.items():
        setattr(agent.agent_profile, name, value)
    changes.save(agent.agent_profile, by=None)


def test_the_model_picks_and_code_reads_the_figures(model, ask):
    model.picks("repeat_quote", customer="태국 A사", quantity="200")
    run = ask("태국 A사에 늘 하던 식으로 2천 kg 견적 쏴줘")
    assert card_of(run).preview["amount"] == "25600.00"
    call = run.model_calls.get()
    assert (call.input_tokens, call.output_tokens, call.cost) == (100, 20, Decimal("0.003"))
    assert run.plans.get().model == "scripted"


@pytest.mark.parametrize("text", ["Don't quote Thai A again", "태국 A사 견적 폐기해줘"])
def test_a_model_cannot_turn_a_refusal_into_a_write(text, model, ask):
    model.picks("repeat_quote", customer="Thai A")
    assert writes_of(ask(text)) == []


def test_an_unreadable_reply_leaves_the_request_to_the_matcher(model, ask):
    model.says("Done! I have sent it.")
    run = ask("Quote Thai A again")
    assert (run.status, run.plans.get().model) == ("waiting_approval", "")


def test_a_free_plan_that_invents_an_address_is_refused_and_put_right(model, ask, reply):
    model.plans({"tool": "send_mail", "args": MAIL | {"to": ["x@elsewhere.example"]}})
    model.says({"steps": [{"tool": "send_mail", "args": MAIL}]})
    run = ask("Mail a friendly greeting to a@thai-a.example")
    assert "Nobody gave the address x@elsewhere.example" in model.prompt()
    assert "Good morning." in run.asking["options"][-1]["label"]
    run = reply(run, run.asking["options"][-1]["value"])
    assert card_of(run).preview["recipients"] == ["a@thai-a.example"]
    assert run.plans.get().source == "model"


def test_a_free_plan_writes_nothing_before_the_person_agrees(model, ask, reply):
    model.plans({"tool": "send_mail", "args": MAIL})
    run = ask("Greet a@thai-a.example warmly by mail")
    assert (run.status, writes_of(run)) == ("needs_input", [])
    assert reply(run, "no").status == "cancelled"


@pytest.mark.parametrize(
    ("text", "slots"),
    [
        ("Quote Thai A again at half price", {"customer": "Thai A"}),
        ("Thai A will want the same quote again", {"customer": "Thai A"}),
        ("Quote Thai A and Thai B again", {"customer": "Thai B", "source": "Thai A"}),
    ],
)
def test_a_models_pick_does_not_settle_a_doubt_about_a_write(text, slots, model, ask):
    model.picks("repeat_quote", **slots)
    run = ask(text)
    assert (run.status, writes_of(run)) == ("needs_input", [])


def test_a_models_reading_is_offered_beside_the_examples_own(model, ask, reply):
    model.picks("show_orders", customer="Thai A")
    run = ask("Show Thai A's quotes, the juicy orders")
    labels = [option["label"] for option in run.asking["options"]]
    assert "quotes" in " ".join(labels)
    assert reply(run, next(text for text in labels if "orders" in text)).status == "succeeded"


def test_a_model_does_not_replace_a_persons_figure_that_a_tool_refused(model, ask, manager):
    model.picks("pay_supplier_bill")
    run = ask("Pay $9,000 of BILL-00003", by=manager)
    assert (run.status, len(model.requests)) == ("failed", 1)


def test_an_outage_delays_the_run_and_loses_nothing(model, ask, settle):
    run = ask("Quote Thai A again")
    assert run.status == "planning"
    model.picks("repeat_quote", customer="Thai A")
    type(run).objects.filter(pk=run.pk).update(wake_at=run.created_at)
    runner.think(run.pk)
    settle()
    assert fresh(run).status == "waiting_approval"


def test_a_refused_parameter_is_left_out_and_the_fallback_is_asked(model, ask):
    set_up(roster.ceo_agent(), fallback_model="spare")
    model.answers(400, {"error": {"message": "Unsupported parameter: max_tokens"}})
    model.answers(500, {})
    model.picks("show_quotes", customer="Thai A")
    assert ask("Show Thai A's quotes").status == "succeeded"
    asked = [(request["model"], "max_tokens" in request) for request in model.requests]
    assert asked == [("scripted", True), ("scripted", False), ("spare", True)]


def test_a_reply_with_no_usage_is_not_free_and_a_token_budget_stops_the_next(model, ask):
    budget = Budget(employee=roster.ceo_agent(), kind="model", amount=100, token_limit=4000)
    changes.save(budget, by=None)
    model.says({"jobs": [{"playbook": "show_quotes", "slots": {}}]}, usage=None)
    assert ask("Show Thai A's quotes").status == "succeeded"
    assert budgets.used(budget).tokens > 2000
    assert budgets.used(budget).amount > 0

    run = ask("Show Thai B's quotes")

    assert (run.status, len(model.requests)) == ("escalated", 1)
    assert "budget" in run.question


def test_an_agents_key_goes_to_its_endpoint_and_nowhere_else(model, settings, sales_agent):
    key = "the-agents-own-key"
    set_up(sales_agent, base_url=model.url, api_key=key)
    settings.STAFFROOM_OUTBOUND_HOSTS = []
    assert "STAFFROOM_OUTBOUND_HOSTS" in client.test_connection(sales_agent.agent_profile)[0][1]
    settings.STAFFROOM_OUTBOUND_HOSTS = [model.host]
    model.answers(401, {"error": {"message": f"Wrong key: {key}"}})

    [(is_up, message)] = client.test_connection(sales_agent.agent_profile)

    assert (is_up, model.keys) == (False, [key])
    with connection.cursor() as cursor:
        cursor.execute("SELECT api_key FROM orgchart_agentprofile")
        kept = [cursor.fetchall(), *ModelCall.objects.values(), *Event.objects.values(), message]
    assert key not in str(kept)


def test_an_agent_has_its_own_model_prices_and_fallback(model, listen, ask, settings):
    down = listen()
    down.answers = [(503, {})]
    settings.STAFFROOM_OUTBOUND_HOSTS += [model.host]
    own = {"model": "own", "base_url": down.url, "api_key": "first-key"}
    spare = {"fallback_model": "spare", "fallback_base_url": model.url}
    prices = {"input_price": Decimal(2), "output_price": Decimal(10)}
    set_up(roster.ceo_agent(), **own, **spare, **prices, fallback_api_key="second-key")
    model.picks("show_quotes", customer="Thai A")

    assert ask("Show Thai A's quotes").status == "succeeded"

    assert json.loads(down.requests[0].body)["model"] == "own"
    assert model.keys == ["second-key"]
    costs = dict(ModelCall.objects.values_list("model", "cost"))
    assert costs == {"own": 0, "spare": Decimal("0.0004")}


def mail_step(staff, settle, **step):
    run = run_plan(staff, {"tool": "send_mail", "goal": "Greet Thai A", **step})
    settle()
    return fresh(run)


def test_a_department_agent_looks_up_what_its_step_lacks(model, staff, settle):
    model.calls("search_partners", query="Thai A")
    model.calls("send_mail", **MAIL | {"to": ["x@elsewhere.example"]})
    model.calls("send_mail", **MAIL)
    run = mail_step(staff, settle, helpers=["search_partners"])
    assert card_of(run).preview["recipients"] == ["a@thai-a.example"]


def test_a_model_that_only_says_it_has_sent_reports_no_success(model, staff, settle):
    for _ in range(10):
        model.says("I have sent the mail.")
    run = mail_step(staff, settle)
    assert (run.status, len(model.requests)) == ("escalated", 6)
    assert "have sent" not in run.answer


def test_a_tool_outside_the_step_leads_to_a_new_plan_and_is_not_run(model, staff, settle):
    model.calls("search_quotes", partner="Thai A")
    model.says({"steps": [{"tool": "search_quotes", "args": {"partner": "Thai B"}}]})
    run = mail_step(staff, settle)
    assert [plan.source for plan in run.plans.all()] == ["api", "model"]
    assert ToolCall.objects.filter(run_id=run.pk, tool="search_quotes").count() == 1


def test_the_reason_for_a_rejection_reaches_the_next_attempt(model, staff, settle):
    run = mail_step(staff, settle, args=MAIL)
    model.calls("send_mail", **MAIL | {"body": "Dear Sir or Madam, good morning."})
    cards.reject(card_of(run), by=staff, reason="Be more formal")
    settle()
    assert "Be more formal" in model.prompt()
    assert card_of(run).args["body"].startswith("Dear")


def test_the_conversation_is_rebuilt_when_the_cache_is_lost(model, ask):
    for _ in range(3):
        model.picks("show_quotes")
    first = ask("Show Thai A's quotes")
    ask("List Thai B's quotes", after=first)
    assert first.pk in session.recall(first.conversation)
    cache.clear()
    ask("List China C's quotes", after=first)
    assert "request: Show Thai A's quotes" in model.prompt()


def test_the_window_keeps_what_is_recent_or_relevant():
    old = session.Entry("feedback", "Thai A always wants a TISI certificate")
    chatter = [session.Entry("result", f"{n} " + "Found nothing. " * 40) for n in range(100)]
    kept = session.window([old, *chatter], about="TISI certificate for Thai A")
    assert (kept[0], kept[-1]) == (old, chatter[-1])
    assert 7500 < sum(session.tokens_in(str(entry)) for entry in kept) <= 8000


def test_every_recorded_reply_is_read_or_gives_a_clear_error(public_data):
    lines = (public_data / "llm-responses" / "chat-completions.jsonl").read_text().splitlines()
    for row in map(json.loads, lines):
        choice = (row["body"].get("choices") or [{}])[0]
        message = choice.get("message", {})
        is_whole = row["status"] == 200 and choice.get("finish_reason") != "length"
        if not (is_whole and (message.get("content") or message.get("tool_calls"))):
            with pytest.raises(ModelError, match=r"\w+ \w+"):
                completions.read(row["status"], row["body"])
            continue
        reply = completions.read(row["status"], row["body"])
        functions = [call["function"] for call in message.get("tool_calls") or []]
        expected = [
            (f["name"], json.loads(f.get("arguments") or "{}", parse_float=str) or {})
            for f in functions
        ]
        assert [(call.name, call.args) for call in reply.calls] == expected
        assert all(call.id for call in reply.calls)
        assert "<think>" not in reply.text
        if isinstance(message.get("content"), str):
            assert message["content"].strip().endswith(reply.text)
        read_in, _written = completions.usage(row["body"]) or (0, 0)
        assert read_in == row["body"]["usage"]["prompt_tokens"]
