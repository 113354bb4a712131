"""Asks an agent's model for its next turn. No lock is held while the model is awaited."""

import logging
from datetime import datetime, timedelta
from decimal import Decimal
from uuid import UUID

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from redis import RedisError

from agents import offline
from agents.llm import client
from agents.llm.completions import Completion
from agents.llm.errors import ModelError, Outage, Unreadable
from agents.loop import opening, progress, prompts, turns
from agents.loop.agent import Agent
from agents.models import Delegation, ModelCall, Run
from agents.models.notes import NoteKind
from agents.runs import plans, states, steps
from agents.runs.leases import LeaseLost, TurnLease
from agents.runs.outcomes import Planned
from approvals.models import Notification
from approvals.notifications import notify
from audit import tracing
from orgchart import background, memo
from orgchart.models import Employee
from orgchart.models.prepared import Prepared

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 4
RETRY_SECONDS = 2


class Overrun(Exception):
    """The run has used what it may, or knows more than its requester now may."""


def take_turn(delegation_id: UUID) -> None:
    if not (lease := TurnLease.claim(delegation_id)):
        return
    delegation = _with_its_run.get(delegation_id)
    agent = Agent(delegation.run, delegation)
    try:
        with tracing.about(agent.run.pk), translation.override(agent.run.language):
            with lease.kept_alive():
                outcome = None if agent.is_paused else _try_to_ask(agent)
                playbook = _exact_match(agent) if isinstance(outcome, ModelError) else None
            with lease.transaction(agent.run.pk) as (run, delegation):
                if playbook and _go_on_without_model(run, delegation, playbook):
                    return
                _keep(run, delegation, outcome)
    except LeaseLost:
        logger.info("Delegation %s is no longer this worker's.", delegation_id)


@Prepared
def _with_its_run(delegation_id: UUID) -> QuerySet[Delegation]:
    return Delegation.objects.select_related("run__requester").filter(pk=delegation_id)


def ask(agent: Agent) -> Completion:
    """Raises `ModelError` and `Overrun`."""
    check_allowance(agent.run)
    if Run.objects.withheld_from(agent.actor).filter(pk=agent.run.pk).exists():
        raise Overrun(_("The requester's scope or roles were narrowed while this was under way."))
    with memo.keeping():
        if not (said := turns.messages(agent.delegation)):
            turns.tell(agent.delegation, opening.message(agent))
            said = turns.messages(agent.delegation)
        instructions, tools = prompts.instructions_and_tools(agent)
    messages = [{"role": "system", "content": instructions}, *said]
    question = client.Question(ModelCall.Purpose.TURN, messages, tools=tools)
    return client.ask(agent.actor.employee, question, agent.run)


def _try_to_ask(agent: Agent) -> Completion | Exception:
    try:
        return ask(agent)
    except (ModelError, Overrun) as error:
        return error
    except (OperationalError, InterfaceError, RedisError):
        raise  # The lease runs out, and the sweeper takes over.
    except Exception:
        logger.exception("Run %s was interrupted.", agent.run.pk, extra={"run": agent.run.pk})
        return Outage(_("Staffroom hit an internal error."), RETRY_SECONDS)


def _keep(run: Run, delegation: Delegation, outcome: Completion | Exception | None) -> None:
    if outcome is None:
        _try_again(delegation, steps.PAUSED_SECONDS)
        return
    delegation.failures = 0 if isinstance(outcome, Completion) else delegation.failures + 1
    if isinstance(outcome, Completion):
        turns.keep_reply(delegation, outcome)
        delegation.status = Delegation.Status.WORKING
    elif isinstance(outcome, Outage) and delegation.failures < MAX_ATTEMPTS:
        run.note(NoteKind.MODEL_TROUBLE, str(outcome))
        _try_again(delegation, outcome.retry_after)
        states.announce(run)
        return
    elif isinstance(outcome, Unreadable) and delegation.failures < MAX_ATTEMPTS:
        turns.tell(delegation, f"Your last reply was dropped: {outcome}")
    else:
        turns.get_stuck(delegation, str(outcome))
        if isinstance(outcome, ModelError):
            _tell_admins(delegation, str(outcome))
    run.update(wake_at=timezone.now())
    background.send_or_run_next(states.WORK, run.pk)


def _try_again(delegation: Delegation, seconds: float) -> None:
    delegation.wake_at = timezone.now() + timedelta(seconds=seconds)
    background.send(progress.TAKE_TURN, delegation.pk, countdown=seconds)


def check_allowance(run: Run) -> None:
    """Each word from a person starts a new allowance."""
    used = _used_since(run.pk, run.last_heard_at)
    tokens, cost = sum(tokens for tokens, _cost in used), sum(cost for _tokens, cost in used)
    if len(used) >= settings.STAFFROOM_RUN_MAX_TURNS:
        raise Overrun(_("The agents have taken %s turns without finishing.") % len(used))
    if tokens >= settings.STAFFROOM_RUN_MAX_TOKENS:
        raise Overrun(_("The agents have used %s tokens without finishing.") % f"{tokens:,}")
    if cost >= Decimal(settings.STAFFROOM_RUN_MAX_COST):
        raise Overrun(_("The agents have cost USD %s without finishing.") % f"{cost:.2f}")


@Prepared
def _used_since(run_id: UUID, moment: datetime) -> QuerySet[ModelCall, tuple[int, Decimal]]:
    calls = ModelCall.objects.filter(run=run_id, created_at__gte=moment).order_by()
    return calls.values_list(F("input_tokens") + F("output_tokens"), "cost")


def _exact_match(agent: Agent) -> Planned | None:
    """A request that a playbook explains whole need not wait for a model that has said nothing."""
    own = agent.delegation
    if agent.run.origin == Run.Origin.MAIL:  # Its text is only a title.
        return None
    if not (agent.is_lead and own.gives_answer and own.turns.count() <= 1 and own.failures == 0):
        return None
    found = offline.decide(agent.run) if agent.run.text and not agent.run.words[1:] else None
    return found if isinstance(found, Planned) and not found.replaces else None


def _go_on_without_model(run: Run, delegation: Delegation, planned: Planned) -> bool:
    try:
        adopted = plans.adopt(run, planned, by=delegation.employee)
    except plans.InvalidPlan:
        return False
    delegation.status = Delegation.Status.CANCELLED
    run.update(lead=None)
    run.note(NoteKind.MODEL_TROUBLE, _("The model did not answer, so a playbook was followed."))
    plans.start(run, adopted)
    return True


def _tell_admins(delegation: Delegation, cause: str) -> None:
    """Once, however many requests meet the same fault."""
    text = f"{delegation.employee}: {cause}"
    told = Notification.objects.filter(text=text, read_at=None).values("recipient")
    admins = Employee.objects.employed().filter(is_admin=True).exclude(pk__in=told)
    notify(admins, Notification.Kind.WARNING, text, reverse("connect_model"))
