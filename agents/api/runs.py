from functools import cached_property
from typing import Any
from uuid import UUID

import pydantic
from django.db.models import Aggregate, Count, OuterRef, Prefetch, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce
from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiExample, extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from agents.models import Delegation, ModelCall, Run, Step
from agents.runs import steering
from agents.runs.outcomes import MAX_STEPS, Form, Option, StepSpec
from agents.runs.pauses import Pauses
from orgchart.models.prepared import Prepared
from orgchart.rest.fields import RecordSerializer, Strict, Username
from orgchart.rest.views import RecordViewSet
from tools.answers import RecordRef
from tools.models import ToolCall
from tools.rest import idempotency
from tools.results import undo


def _of_model_calls(total: Aggregate) -> Coalesce:
    own = ModelCall.objects.filter(run=OuterRef("pk")).order_by().values("run")
    return Coalesce(Subquery(own.annotate(total=total).values("total")), 0)


RUNS = Run.objects.select_related("requester__user", "escalated_to__user").annotate(
    model_call_count=_of_model_calls(Count("pk")),
    input_tokens=_of_model_calls(Sum("input_tokens")),
    output_tokens=_of_model_calls(Sum("output_tokens")),
)
DELEGATIONS = Delegation.objects.select_related("employee__user")
STEPS = (
    Step.objects.exclude(status=Step.Status.SUPERSEDED)
    .select_related("employee__user", "call")
    .defer("call__preview", "call__revisions", "call__table")
)
# What is left out of a run that its reader may no longer read.
WITHHELD = {
    **dict.fromkeys(["understood", "answer", "question"], ""),
    **dict.fromkeys(["options", "forms", "done", "delegations", "steps"], ()),
}
EXAMPLES = {
    "A request": {"text": "Quote Thai A on the same terms as last time"},
    "A plan": {"plan": [{"tool": "search_quotes", "args": {"partner": "Thai A"}}], "hold": True},
}


@Prepared
def _run(pk: UUID) -> QuerySet[Any]:
    return RUNS.filter(pk=pk)


@Prepared
def _steps_of(run_id: UUID) -> QuerySet[Step]:
    return STEPS.filter(run=run_id)


@Prepared
def _delegations_of(run_id: UUID) -> QuerySet[Delegation]:
    return DELEGATIONS.filter(run=run_id)


class StepSerializer(RecordSerializer):
    employee = Username(read_only=True)
    args = serializers.SerializerMethodField(help_text="As planned; once called, as resolved.")
    approval = serializers.UUIDField(source="call.approval_id", read_only=True, allow_null=True)

    class Meta:
        model = Step
        fields = [
            *("position", "employee", "goal", "tool", "tag", "reversible", "status"),
            *("args", "result", "summary", "call", "approval", "task"),
        ]

    @extend_schema_field({"type": ["object", "array"]})
    def get_args(self, step: Step) -> Any:
        return step.call.args if step.call else step.args


class DelegationSerializer(RecordSerializer):
    employee = Username(read_only=True)

    class Meta:
        model = Delegation
        fields = ["id", "parent", "employee", "brief", "tools", "status", "task"]


class DoneSerializer(RecordSerializer):
    call = serializers.UUIDField(source="pk")
    summary = serializers.CharField(source="report")
    records = serializers.SerializerMethodField()

    class Meta:
        model = ToolCall
        fields = ["call", "tool", "status", "summary", "records", "executed_at"]

    @extend_schema_field({"type": "array", "items": RecordRef.model_json_schema()})
    def get_records(self, call: ToolCall) -> Any:
        return call.answer.get("result_refs", [])


class RunSerializer(RecordSerializer):
    requester = Username(read_only=True)
    escalated_to = Username(read_only=True, allow_null=True)
    options = serializers.SerializerMethodField(help_text="Answers to `question`, if it has any.")
    forms = serializers.SerializerMethodField(help_text="The nearest actions, with no model.")
    paused = serializers.SerializerMethodField(help_text="Whose pause it waits for, in words.")
    steps = StepSerializer(source="shown_steps", many=True, read_only=True)
    delegations = DelegationSerializer(source="shown_delegations", many=True, read_only=True)
    done = serializers.SerializerMethodField(help_text="The writes that ran, from tool results.")
    is_withheld = serializers.SerializerMethodField(
        help_text="Your scope or roles have been narrowed since, so its content is left out."
    )
    model_calls = serializers.IntegerField(source="model_call_count", read_only=True)
    input_tokens = serializers.IntegerField(read_only=True)
    output_tokens = serializers.IntegerField(read_only=True)

    class Meta:
        model = Run
        fields = [
            *("id", "conversation", "status", "text", "understood", "answer", "question"),
            *("options", "forms", "paused", "done", "delegations", "steps"),
            *("requester", "escalated_to", "origin", "parent"),
            *("model_calls", "input_tokens", "output_tokens"),
            *("is_withheld", "created_at", "finished_at"),
        ]

    def to_representation(self, run: Run) -> dict[str, Any]:
        shown = super().to_representation(run)
        return shown | WITHHELD if shown["is_withheld"] else shown

    def get_is_withheld(self, run: Run) -> bool:
        return run.pk in self.context["view"].withheld

    @extend_schema_field({"type": "array", "items": Option.model_json_schema()})
    def get_options(self, run: Run) -> Any:
        return run.asking.get("options", [])

    @extend_schema_field({"type": "array", "items": Form.model_json_schema()})
    def get_forms(self, run: Run) -> Any:
        return run.asking.get("forms", [])

    def get_paused(self, run: Any) -> str:
        return self.pauses.note(run, run.shown_steps, run.shown_delegations)

    @cached_property
    def pauses(self) -> Pauses:
        return Pauses()

    @extend_schema_field(DoneSerializer(many=True))
    def get_done(self, run: Any) -> Any:
        calls = {step.call for step in run.shown_steps if step.call and step.call.has_run}
        writes = sorted((call for call in calls if call.is_write), key=lambda c: c.executed_at)
        return DoneSerializer(writes, many=True).data


@extend_schema_field(StepSpec.model_json_schema())
class PlannedStep(serializers.DictField):
    def to_internal_value(self, data: Any) -> Any:
        try:
            return StepSpec.model_validate(data)
        except pydantic.ValidationError as error:
            faults = {".".join(map(str, e["loc"])): [e["msg"]] for e in error.errors()}
            raise serializers.ValidationError(faults) from error


class Asking(Strict):
    text = serializers.CharField(required=False, max_length=steering.MAX_REQUEST_LENGTH)
    plan = serializers.ListField(child=PlannedStep(), required=False, max_length=MAX_STEPS)
    hold = serializers.BooleanField(default=False, help_text="Stop after planning.")
    conversation = serializers.UUIDField(required=False, allow_null=True)
    addressee = Username(required=False, help_text="Give it to this employee.")

    def validate(self, body: dict[str, Any]) -> dict[str, Any]:
        if not body.keys() & {"text", "plan"}:
            raise serializers.ValidationError(_("Give a text or a plan."))
        return body


class Reply(Strict):
    text = serializers.CharField(max_length=steering.MAX_REQUEST_LENGTH)


class Runs(RecordViewSet):
    """Requests, each with its plan and its answer."""

    queryset = RUNS.prefetch_related(
        Prefetch("steps", STEPS, to_attr="shown_steps"),
        Prefetch("delegations", DELEGATIONS, to_attr="shown_delegations"),
    )
    serializer_class = RunSerializer
    filterset_fields = ["status", "conversation", "origin"]

    def visible(self, records: Any) -> QuerySet[Run]:
        return records.known_to(self.actor)

    def stored(self, pk: UUID | str) -> Run:
        run = _run.get(UUID(str(pk)))
        run.shown_steps, run.shown_delegations = _steps_of(run.pk), _delegations_of(run.pk)
        return run

    @cached_property
    def withheld(self) -> set[UUID]:
        return set(Run.objects.withheld_from(self.actor).values_list("pk", flat=True))

    @extend_schema(
        request=Asking,
        responses={201: RunSerializer},
        parameters=[idempotency.PARAMETER],
        examples=[OpenApiExample(name, body, request_only=True) for name, body in EXAMPLES.items()],
    )
    def create(self, request: Request) -> Response:
        """Ask for something in words, or send a plan. The run goes on in the background."""
        self.require_tools(write=False)
        asked = {**self.read(Asking), "read_only": self.is_read_only}
        pk = idempotency.once(
            request, self.employee, lambda: steering.create(self.employee, **asked).pk
        )
        return self.show(pk, 201)

    @extend_schema(request=Reply)
    @action(detail=True, methods=["post"])
    def reply(self, request: Request, pk: str) -> Response:
        """Answer the run's question."""
        steering.reply(self._to_steer(), **self.read(Reply), by=self.employee)
        return self.show(pk)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def start(self, request: Request, pk: str) -> Response:
        """Start a run that was held after planning."""
        steering.start(self._to_steer(), by=self.employee)
        return self.show(pk)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: str) -> Response:
        """Stop the run, with its cards and the messages that have not left. The rest stays."""
        steering.cancel(self.get_object(), by=self.employee)
        return self.show(pk)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def undo(self, request: Request, pk: str) -> Response:
        """Take back what can be. `answer` says what could not."""
        run = self._to_steer()
        done = ToolCall.objects.filter(run_id=run.pk, status=ToolCall.Status.SUCCEEDED)
        if any(map(undo.is_sensitive, done.filter(is_write=True, reversible=True))):
            self.require_approving_token()
        steering.undo_run(run, by=self.employee)
        return self.show(pk)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="take-over")
    def take_over(self, request: Request, pk: str) -> Response:
        """Make the step that is stuck your own task."""
        steering.take_over(self._to_steer(), by=self.employee)
        return self.show(pk)

    def _to_steer(self) -> Run:
        """The run, if the caller may read it and their token reaches all the tools that it does."""
        run = self.get_object()
        if run.pk in self.withheld:
            raise Http404
        self.require_tools(write=not run.is_read_only)
        return run
