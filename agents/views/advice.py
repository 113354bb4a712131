from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from agents.advice import choices
from config.views.base import EmployeeView
from orgchart.actors import Actor
from orgchart.middleware import EmployeeRequest
from tools.views.catalogue import Listing


def record_named(kind: str, pk: UUID | str, actor: Actor) -> Any:
    return get_object_or_404(Listing.named(kind, actor).records(), pk=pk)


class Choose(EmployeeView):
    def post(self, request: EmployeeRequest, kind: str, pk: UUID) -> HttpResponse:
        record = record_named(kind, pk, request.actor)
        if "by_hand" in request.POST:
            choices.handle_by_hand(record, by=request.actor)
            return redirect("record", kind, pk)
        advice = choices.take(record, request.POST.get("digest", ""), by=request.actor)
        return redirect("run", advice.run_id)
