from uuid import UUID

import django_filters
from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiExample, extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from agents import cards
from approvals.decisions import MAX_REASON_LENGTH
from approvals.models import ApprovalRequest
from orgchart.models.prepared import Prepared
from orgchart.rest.fields import RecordSerializer, Strict, Username
from orgchart.rest.views import RecordViewSet
from tools.rest.fields import RiskLevel

CARDS = ApprovalRequest.objects.select_related("approver__user", "requester__user", "agent__user")


@Prepared
def _card(pk: UUID) -> QuerySet[ApprovalRequest]:
    return CARDS.filter(pk=pk)


@extend_schema_field(
    {
        "type": "object",
        "description": "The real values, computed by the server. A batch has `entries`.",
        "required": ["summary", "amount", "currency", "recipients"],
        "properties": {
            "summary": {"type": "string"},
            "amount": {"type": ["string", "null"], "format": "decimal"},
            "currency": {"type": ["string", "null"]},
            "recipients": {"type": "array", "items": {"type": "string"}},
            "composed_words": {
                "type": "array",
                "items": {"type": "string"},
                "description": "The free text that would leave the company, if there is any.",
            },
        },
    }
)
class PreviewField(serializers.JSONField):
    pass


class ApprovalSerializer(RecordSerializer):
    run = serializers.UUIDField(source="run_id", read_only=True, allow_null=True)
    approver = Username(read_only=True)
    requester = Username(read_only=True)
    agent = Username(read_only=True)
    preview = PreviewField(read_only=True)
    risk = RiskLevel()

    class Meta:
        model = ApprovalRequest
        fields = [
            *("id", "run", "status", "tool", "args", "digest", "approver", "preview"),
            *("requester", "agent", "reason", "evidence", "risk", "risk_factors", "route"),
            *("approvals_needed", "is_suggestion", "was_edited", "created_at", "decided_at"),
        ]


class ApprovalFilter(django_filters.FilterSet):
    run = django_filters.UUIDFilter("run_id")
    approver = django_filters.CharFilter("approver__user__username")

    class Meta:
        model = ApprovalRequest
        fields = ["status", "tool"]


class Approving(Strict):
    digest = serializers.CharField(help_text="Of the card as you saw it.")
    always = serializers.BooleanField(default=False, help_text="Make a standing rule of it.")


class Editing(Strict):
    digest = serializers.CharField(help_text="Of the card as you saw it.")
    args = serializers.JSONField(help_text="The arguments to change, or a batch's whole list.")
    keep_prices = serializers.BooleanField(
        default=False, help_text="A price is meant to hold for another product or currency."
    )


class Rejecting(Strict):
    reason = serializers.CharField(max_length=MAX_REASON_LENGTH)
    digest = serializers.CharField(required=False, help_text="Ignored: a no holds for any values.")


class Approvals(RecordViewSet):
    """Cards: actions that wait, or waited, for a person."""

    queryset = CARDS
    serializer_class = ApprovalSerializer
    filterset_class = ApprovalFilter

    def stored(self, pk: str) -> ApprovalRequest:
        return _card.get(UUID(pk))

    @extend_schema(request=Approving)
    @action(detail=True, methods=["post"])
    def approve(self, request: Request, pk: str) -> Response:
        """Approve the card as you saw it. It runs in the background."""
        cards.approve(self.to_decide(), **self.read(Approving), by=self.employee)
        return self.show(pk)

    @extend_schema(request=Rejecting)
    @action(detail=True, methods=["post"])
    def reject(self, request: Request, pk: str) -> Response:
        """Reject the card. The agent is given the reason."""
        cards.reject(self.to_decide(), reason=self.read(Rejecting)["reason"], by=self.employee)
        return self.show(pk)

    @extend_schema(
        request=Editing,
        examples=[
            OpenApiExample(
                "Another quantity",
                {"digest": "9f2c…", "args": {"changes": {"quantity": 200}}},
                request_only=True,
            ),
            OpenApiExample(
                "Other words",
                {"digest": "9f2c…", "args": {"message": "Thank you for your patience."}},
                request_only=True,
            ),
        ],
    )
    @action(detail=True, methods=["post"])
    def edit(self, request: Request, pk: str) -> Response:
        """Change the arguments. The card gets a new preview and digest, and still waits."""
        cards.edit(self.to_decide(), **self.read(Editing), by=self.employee)
        return self.show(pk)
