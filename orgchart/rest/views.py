"""The base of every route.

To add routes, give an application an `api` module with a `routes` dictionary:

    class NoteSerializer(RecordSerializer):
        class Meta:
            model = Note
            fields = ["id", "text", "created_at"]

    class Notes(RecordViewSet):
        queryset = Note.objects.all()  # Narrowed by `visible_to` for each request.
        serializer_class = NoteSerializer
        filterset_fields = ["text"]

        @extend_schema(request=Correction)
        @action(detail=True, methods=["post"])
        def correct(self, request, pk):
            notes.correct(self.get_object(), **self.read(Correction), by=self.employee)
            return self.show(pk)

    routes = {"notes": Notes}

Tokens, the tenant, the scopes `notes:read` and `notes:write`, throttling, paging and the OpenAPI
document follow from that. Services' exceptions become problems (`tools.rest.problems`), and
`orgchart.access.widening` refuses to widen a right for a token that cannot approve.
`RemovableViewSet` adds DELETE, and `EditableViewSet` POST and PATCH too.
"""

from contextlib import ExitStack
from typing import Any, ClassVar

from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _
from rest_framework import mixins, permissions, serializers, views, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from audit import log
from orgchart import tenancy
from orgchart.access import tokens, widening
from orgchart.actors import Actor
from orgchart.employees import staffing
from orgchart.models import ApiToken, Employee, scope_guard


class TokenView(views.APIView):
    """Serves a request within its token's tenant, with the employee's rights as they stand now."""

    # What scopes call this route; the router sets it. Empty: any token will do.
    resource: ClassVar[str] = ""

    token: ApiToken
    actor: Actor
    employee: Employee

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        with ExitStack() as self._until_answered:
            response = super().dispatch(request, *args, **kwargs)
        response["Cache-Control"] = "no-store"
        return response

    def perform_authentication(self, request: Request) -> None:
        assert isinstance(request.auth, ApiToken)
        self.token = request.auth
        self._until_answered.enter_context(tenancy.within(self.token.employee.tenant))
        self._until_answered.enter_context(scope_guard.enforced())
        self._until_answered.enter_context(widening.serving(can_approve=self.token.can_approve))
        self.actor = Actor.of(self.token.employee)
        self.employee = self.actor.employee

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        if self.resource:
            tokens.require_scope(self.token, self.resource, write=self.writes(request))

    def writes(self, request: Request) -> bool:
        return request.method not in permissions.SAFE_METHODS

    def require_approving_token(self) -> None:
        if not self.token.can_approve:
            raise PermissionDenied(_("This token cannot decide approvals."))

    def require_tools(self, *, write: bool) -> None:
        """For a route that leads to tools being called, now or later."""
        tokens.require_scope(self.token, "tools", write=write)

    @property
    def is_read_only(self) -> bool:
        """Whether work that this token starts may call no tool that writes."""
        return not self.token.allows("tools:write")

    def read(self, body: type[serializers.BaseSerializer[Any]], *, partial: bool = False) -> Any:
        """The request's body, validated."""
        serializer = body(data=self.request.data, partial=partial, context={"view": self})
        serializer.is_valid(raise_exception=True)
        return serializer.validated_data


class RecordViewSet(
    TokenView, mixins.ListModelMixin, mixins.RetrieveModelMixin, viewsets.GenericViewSet[Any]
):
    """Lists and shows the records that the caller may see. The rest answer 404."""

    ordering: tuple[str, ...] = ("-created_at", "-id")

    def records(self) -> Any:
        """The tenant's records, with whatever the serializer reads."""
        return super().get_queryset()

    def visible(self, records: Any) -> QuerySet[Any]:
        return records.visible_to(self.actor)

    def get_queryset(self) -> QuerySet[Any]:
        is_served = hasattr(self, "actor")  # Not while the OpenAPI document is being written.
        return self.visible(self.records()) if is_served else self.records().none()

    def filter_queryset(self, queryset: Any) -> Any:
        if self.detail and self.writes(self.request):  # What it answers with is read afterwards.
            return queryset.select_related(None).prefetch_related(None)
        wanted = not self.detail and self.request.query_params
        return super().filter_queryset(queryset) if wanted else queryset

    def to_decide(self) -> Any:
        """The record, for an action that stands for a person's own word."""
        record = self.get_object()
        self.require_approving_token()
        return record

    def show(self, pk: Any, status: int = 200) -> Response:
        """Answer with a record as it stands after the caller changed it."""
        return Response(self.get_serializer(self.stored(pk)).data, status)

    def stored(self, pk: Any) -> Any:
        return self.records().unscoped().get(pk=pk)


class RemovableViewSet(RecordViewSet):
    """Adds DELETE. `remove` hands the record to the service that guards it."""

    def remove(self, record: Any) -> None:
        raise NotImplementedError

    def destroy(self, request: Request, pk: str) -> Response:
        with log.atomic():
            self.remove(self.get_object())
        return Response(status=204)


class EditableViewSet(RemovableViewSet):
    """Adds POST and PATCH for a simple record. `save` hands it to the service that guards it."""

    # Fields that are set once, when the record is made.
    fixed: tuple[str, ...] = ()

    def save(self, record: Any) -> None:
        raise NotImplementedError

    def create(self, request: Request) -> Response:
        record = self.records().model(**self.read(self.get_serializer_class()))
        record.fill_defaults()
        with log.atomic():
            self.save(record)
            if not self.get_queryset().filter(pk=record.pk).exists():
                raise PermissionDenied(_("That would be outside your scope."))
        return self.show(record.pk, 201)

    def partial_update(self, request: Request, pk: str) -> Response:
        model = type(self.get_object())
        with log.atomic():
            record = model.objects.locked().get(pk=pk)
            for name, value in self.read(self.get_serializer_class(), partial=True).items():
                if name in self.fixed and value != getattr(record, name):
                    raise ValidationError({name: _("This cannot be changed once it is set.")})
                setattr(record, name, value)
            self.save(record)
        return self.show(pk)


class ForAdmins(TokenView):
    """Put it first among the bases of a route that only the admin pages have."""

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        staffing.require_admin(self.employee)


class NoSuchRoute(TokenView):
    schema = None

    def check_permissions(self, request: Request) -> None:
        raise Http404
