import uuid
from dataclasses import replace
from datetime import datetime
from typing import Any, ClassVar, Self, Unpack

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from agents.models.notes import Asking, Note, NoteDetails, NoteKind
from orgchart.actors import Actor
from orgchart.models import Confinable, Employee, Task, TenantQuerySet, TenantRecord
from orgchart.models.base import manager_of
from orgchart.models.prepared import Prepared
from tools.models import ToolCall


def _withheld_from(actor: Actor) -> models.Q:
    """Runs that may hold what the requester could read then, and cannot now."""
    withheld = actor.when_wider(end="finished_at")
    if lost_at := actor.tools_lost_at:
        reading = Run.objects.filter(pk__in=ToolCall.objects.closed_to(actor).values("run_id"))
        # A model can repeat what it was shown of the conversation so far.
        earlier = reading.filter(
            conversation=models.OuterRef("conversation"),
            created_at__lt=models.OuterRef("created_at"),
        )
        repeats = models.Q(models.Exists(earlier), lead__isnull=False, created_at__lte=lost_at)
        withheld |= models.Q(pk__in=reading) | repeats
    return withheld


class RunQuerySet(TenantQuerySet["Run"]):
    def visible_to(self, actor: Actor) -> Self:
        return self.known_to(actor).exclude(_withheld_from(actor))

    def known_to(self, actor: Actor) -> Self:
        """With those that are withheld, of which only the request and the status may be shown."""
        runs = super().visible_to(actor)
        if not actor.narrow_scopes:
            return runs
        handed = models.Q(escalated_to=actor.requester) & ~_withheld_from(actor)
        return runs.filter(models.Q(requester=actor.requester) | handed)

    def withheld_from(self, actor: Actor) -> Self:
        if not actor.requester_rights.was_narrowed:
            return self.none()
        return self.known_to(actor).filter(_withheld_from(actor))

    def unfinished(self) -> Self:
        return self.filter(finished_at=None)


class Run(Confinable, TenantRecord):
    """One request, from the asking to the answer."""

    class Status(models.TextChoices):
        PLANNING = "planning", _("Planning")
        HELD = "held", _("Ready to start")
        RUNNING = "running", _("Running")
        WAITING_APPROVAL = "waiting_approval", _("Waiting for approval")
        WAITING_TASK = "waiting_task", _("Waiting for a task")
        NEEDS_INPUT = "needs_input", _("Needs your answer")
        ESCALATED = "escalated", _("Escalated")
        SUCCEEDED = "succeeded", _("Done")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")

    class Origin(models.TextChoices):
        REQUEST = "request", _("A request")
        ROUTINE = "routine", _("A routine")
        HANDOVER = "handover", _("Another department")
        MAIL = "mail", _("A mail")

    requester = models.ForeignKey(
        Employee, models.PROTECT, verbose_name=_("requester"), related_name="runs"
    )
    addressee = models.ForeignKey(
        Employee,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Whom it was given to; they take every step that they can.",
    )
    lead = models.ForeignKey(
        Employee,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="The agent whose model leads it. Empty: it follows a fixed plan.",
    )
    replaces = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="An earlier run that was waiting, and that it withdrew.",
    )
    conversation = models.UUIDField(default=uuid.uuid4, db_index=True)
    text = models.TextField(_("request"), blank=True)
    language = models.CharField(max_length=8)
    origin = models.CharField(
        pgettext_lazy("of a run", "origin"), max_length=8, choices=Origin, default=Origin.REQUEST
    )
    parent = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="children"
    )
    depth = models.PositiveSmallIntegerField(default=0)
    event = models.JSONField(default=dict, help_text="The data that its routine fired with.")
    hold = models.BooleanField(default=False)
    is_read_only = models.BooleanField(
        default=False, help_text="The token that started it reaches no tool that writes."
    )
    has_read_outside = models.BooleanField(
        default=False, help_text="It, or the work that it follows, has read text from outside."
    )

    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.PLANNING)
    understood = models.TextField(_("understood as"), blank=True)
    answer = models.TextField(_("answer"), blank=True)
    presentation = models.JSONField(default=dict, help_text="The answer's figures and tables.")
    question = models.TextField(_("question"), blank=True)
    asking: "models.JSONField[Asking, Asking]" = models.JSONField(
        default=dict, help_text="The open `Ask`, with its options."
    )
    notes: "models.JSONField[list[Note], list[Note]]" = models.JSONField(
        default=list, help_text="Replies, refusals and failures, in order."
    )
    choices = models.JSONField(
        default=dict, help_text="Answers to “which one?”: description to id."
    )
    failures = models.PositiveSmallIntegerField(default=0, help_text="In a row.")
    escalated_to = models.ForeignKey(
        Employee,
        models.PROTECT,
        verbose_name=_("escalated to"),
        null=True,
        blank=True,
        related_name="escalations",
    )
    finished_at = models.DateTimeField(_("finished"), null=True, blank=True)

    wake_at = models.DateTimeField(null=True, help_text="Null while it waits for someone.")
    lease = models.UUIDField(null=True)
    lease_until = models.DateTimeField(null=True)

    objects: ClassVar[RunQuerySet] = manager_of(RunQuerySet)

    class Meta:
        verbose_name = _("run")
        verbose_name_plural = _("runs")
        ordering = ["-created_at"]
        indexes = [
            models.Index(fields=["tenant", "-created_at"]),
            models.Index(fields=["requester", "-created_at"]),
            models.Index(
                fields=["wake_at"], condition=models.Q(wake_at__isnull=False), name="due_runs"
            ),
            models.Index(
                fields=["tenant"],
                condition=models.Q(status__in=["held", "needs_input", "escalated"]),
                name="runs_that_need_a_person",
            ),
        ]

    def __str__(self) -> str:
        return self.text or self.understood

    def get_absolute_url(self) -> str:
        return f"/runs/{self.pk}/"

    @property
    def is_finished(self) -> bool:
        return self.finished_at is not None

    @property
    def words(self) -> list[str]:
        """What people have written in it: the request, replies and reasons for rejecting."""
        return [self.text, *(note.get("given") or note["text"] for note in self._from_people())]

    @property
    def last_heard_at(self) -> datetime:
        times = [note["at"] for note in self._from_people() if "at" in note]
        return datetime.fromisoformat(times[-1]) if times else self.created_at

    def actor(self, employee_id: uuid.UUID) -> Actor:
        """This employee at work on it, with everyone's rights as they stand now."""
        actor = Actor.read(employee_id, self.requester_id, confinement=self.confinement)
        return replace(actor, is_read_only=self.is_read_only)

    def latest_plan(self) -> "Plan | None":
        return _latest_plan.first(self.pk)

    def last_position(self) -> int:
        """That of its last step, whoever took it, or 0."""
        return _last_position.first(self.pk) or 0

    def planned_steps(self) -> list["Step"]:
        """Those of its fixed plan, without the calls that agents made of their own accord."""
        return [step for step in self.current_steps() if step.delegation_id is None]

    def current_steps(self) -> list["Step"]:
        """What was done under any version of the plan, and what the latest still holds."""
        steps = _current_steps(self.pk)
        for step in steps:
            step.run = self
        return steps

    def done(self) -> list[ToolCall]:
        """The writes that ran, oldest first."""
        ran = ToolCall.objects.filter(run_id=self.pk, is_write=True, executed_at__isnull=False)
        return [call for call in ran.order_by("executed_at") if call.has_run]

    def update(self, **values: Any) -> None:
        """Set these fields and save them. The caller holds the run's lock."""
        for name, value in values.items():
            setattr(self, name, value)
        self.save(update_fields=values)

    def note(self, kind: str, text: str, **details: Unpack[NoteDetails]) -> None:
        note: Note = {"kind": kind, "text": text, "at": timezone.now().isoformat(), **details}
        self.update(notes=[*self.notes, note])

    def has_note(self, kind: NoteKind) -> bool:
        return any(note["kind"] == kind for note in self.notes)

    def _from_people(self) -> list[Note]:
        return [note for note in self.notes if note["kind"] in (NoteKind.REPLY, NoteKind.REJECTED)]


class Plan(TenantRecord):
    class Source(models.TextChoices):
        PLAYBOOK = "playbook", _("A playbook")
        MODEL = "model", _("An agent's own plan")
        API = "api", _("Sent through the API")
        ADVICE = "advice", _("Advice that a person took")

    run = models.ForeignKey(Run, models.CASCADE, related_name="plans")
    version = models.PositiveSmallIntegerField()
    source = models.CharField(_("source"), max_length=8, choices=Source)
    playbook = models.CharField(_("playbook"), max_length=100, blank=True)
    slots = models.JSONField(default=dict)
    model = models.CharField(max_length=200, blank=True, help_text="Empty: no model took part.")
    evidence = models.JSONField(default=list, help_text="What it rests on, such as memories.")

    class Meta:
        ordering = ["version"]
        constraints = [models.UniqueConstraint(fields=["run", "version"], name="one_plan_version")]

    def __str__(self) -> str:
        return f"{self.playbook or self.source} v{self.version}"


class Step(TenantRecord):
    class Status(models.TextChoices):
        PENDING = "pending", _("To do")
        THINKING = "thinking", _("Working it out")
        WAITING_APPROVAL = "waiting_approval", _("Waiting for approval")
        WAITING_TASK = "waiting_task", _("Waiting for a task")
        SENDING = "sending", _("Sending")
        SUCCEEDED = "succeeded", _("Done")
        SKIPPED = "skipped", _("Skipped")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")
        UNDONE = "undone", _("Undone")
        SUPERSEDED = "superseded", _("Replaced by a new plan")

    OVER = (Status.SUCCEEDED, Status.SKIPPED, Status.UNDONE)

    run = models.ForeignKey(Run, models.CASCADE, related_name="steps")
    plan = models.ForeignKey(Plan, models.CASCADE, related_name="steps")
    delegation = models.ForeignKey(
        "Delegation", models.CASCADE, null=True, related_name="steps", help_text="Whose call it is."
    )
    turn = models.ForeignKey("Turn", models.CASCADE, null=True, related_name="steps")
    call_index = models.PositiveSmallIntegerField(null=True, help_text="Among the turn's calls.")
    position = models.PositiveSmallIntegerField(help_text="From 1, across the plan's versions.")
    employee = models.ForeignKey(Employee, models.PROTECT, related_name="steps")
    goal = models.TextField(blank=True)
    tool = models.CharField(max_length=64)
    helpers = ArrayField(
        models.CharField(max_length=64), default=list, help_text="Reads that may fill its gaps."
    )
    tag = models.CharField(max_length=10)
    reversible = models.BooleanField()
    args = models.JSONField(help_text="As planned, with references.")
    for_each = models.JSONField(null=True)
    when = models.TextField(blank=True)

    status = models.CharField(max_length=16, choices=Status, default=Status.PENDING)
    proposed = models.JSONField(null=True, help_text="The department agent's arguments.")
    answers = models.JSONField(default=dict, help_text="Arguments that a person supplied.")
    call = models.ForeignKey(ToolCall, models.PROTECT, null=True, related_name="steps")
    task = models.ForeignKey(Task, models.PROTECT, null=True, related_name="steps")
    result = models.JSONField(null=True)
    summary = models.TextField(blank=True)

    class Meta:
        ordering = ["position"]
        indexes = [
            models.Index(
                fields=["status"],
                condition=models.Q(status__in=["waiting_approval", "waiting_task", "sending"]),
                name="waiting_steps",
            )
        ]

    def __str__(self) -> str:
        return f"{self.position}. {self.tool}"

    def follow(self, call: ToolCall) -> None:
        """Once a step has a call, its status is the call's, in a step's words."""
        self.call, self.summary = call, call.report
        self.status = STEP_STATUS_OF_CALL.get(call.status, Step.Status.FAILED)
        if call.status == ToolCall.Status.SUCCEEDED:
            self.result = call.result

    @property
    def is_write(self) -> bool:
        return self.tag in ("write", "send")

    @property
    def is_over(self) -> bool:
        return self.status in self.OVER


@Prepared
def _current_steps(run_id: uuid.UUID) -> models.QuerySet[Step]:
    steps = Step.objects.filter(run=run_id).exclude(status=Step.Status.SUPERSEDED)
    return steps.select_related("call", "plan").order_by("position")


@Prepared
def _last_position(run_id: uuid.UUID) -> models.QuerySet[Step, int]:
    steps = Step.objects.filter(run=run_id).order_by("-position")
    return steps.values_list("position", flat=True)[:1]


@Prepared
def _latest_plan(run_id: uuid.UUID) -> models.QuerySet[Plan]:
    return Plan.objects.filter(run=run_id).order_by("-version")[:1]


STEP_STATUS_OF_CALL: dict[str, str] = {
    ToolCall.Status.PENDING: Step.Status.WAITING_APPROVAL,
    ToolCall.Status.DELIVERING: Step.Status.SENDING,
    ToolCall.Status.UNKNOWN: Step.Status.SENDING,
    ToolCall.Status.SUCCEEDED: Step.Status.SUCCEEDED,
    ToolCall.Status.UNDONE: Step.Status.UNDONE,
    ToolCall.Status.CANCELLED: Step.Status.CANCELLED,
}
