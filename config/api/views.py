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
document follow from that. Services' exceptions become problems (see `problems.py`).
"""

from contextlib import ExitStack
from typing import Any, ClassVar

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _
from rest_framework import mixins, permissions, serializers, views, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from orgchart import tenancy, tokens
from orgchart.actors import Actor
from orgchart.models import ApiToken, Employee
from tools import bounds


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
        self.actor = Actor.of(self.token.employee)
        self.employee = self.actor.employee
        bounds.check_json(dict(request.query_params.lists()))

    def check_permissions(self, request: Request) -> None:
        if self.resource:
            tokens.require_scope(self.token, self.resource, write=self.writes(request))

    def writes(self, request: Request) -> bool:
        return request.method not in permissions.SAFE_METHODS

    def require_approving_token(self) -> None:
        if not self.token.can_approve:
            raise PermissionDenied(_("This token cannot decide approvals."))

    def read(self, body: type[serializers.Serializer[Any]], *, partial: bool = False) -> Any:
        """The request's body, validated."""
        serializer = body(data=self.request.data, partial=partial, context={"view": self})
        serializer.is_valid(raise_exception=True)
        return serializer.validated_data


class RecordViewSet(
    TokenView, mixins.ListModelMixin, mixins.RetrieveModelMixin, viewsets.GenericViewSet[Any]
):
    """Lists and shows the records that the caller may see. The rest answer 404."""

    ordering: tuple[str, ...] = ("-created_at", "-id")

    def get_queryset(self) -> QuerySet[Any]:
        records: Any = super().get_queryset()
        return self.visible(records) if hasattr(self, "actor") else records.none()

    def visible(self, records: Any) -> QuerySet[Any]:
        return records.visible_to(self.actor)

    def filter_queryset(self, queryset: Any) -> Any:
        wanted = not self.detail and self.request.query_params
        return super().filter_queryset(queryset) if wanted else queryset

    def show(self, pk: Any, status: int = 200) -> Response:
        """Answer with a record as it stands after the caller changed it."""
        assert self.queryset is not None
        return Response(self.get_serializer(self.queryset.get(pk=pk)).data, status)


class NoSuchRoute(TokenView):
    schema = None

    def check_permissions(self, request: Request) -> None:
        raise Http404
