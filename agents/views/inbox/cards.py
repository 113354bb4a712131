"""The approval card: seeing, approving, editing and rejecting it."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from agents import cards
from agents.models import Run
from agents.views.inbox import comparison
from approvals import routing, rules
from approvals.models import ApprovalRequest
from orgchart.actors import Actor
from orgchart.errors import Conflict
from orgchart.views.base import EmployeeView, go_back, refusals_on
from tools import registry
from tools.delivery import outbox
from tools.errors import NotFound
from tools.fields import Marker
from tools.models import ToolCall
from tools.pipeline.edits import PriceKept
from tools.views import effects
from tools.views.schema_forms import ArgumentsForm


@dataclass
class Card:
    """A request as one person sees it. The buttons come from the rules that authorise them."""

    request: ApprovalRequest
    actor: Actor

    @cached_property
    def call(self) -> ToolCall | None:
        return ToolCall.objects.filter(approval=self.request).first()

    @cached_property
    def pause(self) -> str:
        """Why an approved call has not gone ahead."""
        waits = self.call and self.call.status in ("pending", "delivering")
        return outbox.pause_behind(self.call.pk) if self.call and waits else ""

    @cached_property
    def entries(self) -> list[dict[str, Any]]:
        return effects.entries_of(self.request.preview)

    @cached_property
    def may_decide(self) -> bool:
        return routing.may_decide(self.actor.employee, self.request)

    @cached_property
    def may_approve(self) -> bool:
        return routing.may_approve(self.actor.employee, self.request)

    @property
    def may_edit_words(self) -> bool:
        with suppress(NotFound):  # A connector's tool is gone once it is switched off.
            tool = registry.get(self.request.tool)
            return self.may_decide and bool(tool.arguments.marked(Marker.COMPOSED))
        return False

    @property
    def may_make_rule(self) -> bool:
        return self.request.key_values is not None and self.request.approvals_needed == 1

    @property
    def rule_days(self) -> int:
        return rules.LIFETIME.days

    @property
    def is_mine(self) -> bool:
        return self.request.approver == self.actor.employee

    @cached_property
    def last_time(self) -> comparison.Comparison | None:
        return comparison.with_last_time(self.request, self.actor)

    @cached_property
    def rule_differences(self) -> list[comparison.Difference]:
        return comparison.with_rule(self.request)

    @cached_property
    def decisions(self) -> list[Any]:
        return list(self.request.decisions.select_related("person"))

    @cached_property
    def run(self) -> Run | None:
        run_id = self.request.run_id
        return Run.objects.visible_to(self.actor).filter(pk=run_id).first() if run_id else None


class CardView(EmployeeView):
    @cached_property
    def card(self) -> ApprovalRequest:
        visible = ApprovalRequest.objects.visible_to(self.request.actor)
        return get_object_or_404(visible, pk=self.kwargs["pk"])


class CardPage(CardView):
    def get(self, request: HttpRequest, pk: UUID) -> HttpResponse:
        context = {"card": Card(self.card, self.request.actor)}
        return render(request, "approvals/card_page.html", context)


class Approve(CardView):
    def post(self, request: HttpRequest, pk: UUID) -> HttpResponse:
        digest, always = request.POST.get("digest", ""), "always" in request.POST
        card = cards.approve(self.card, by=self.request.employee, digest=digest, always=always)
        say_approved(request, card)
        return go_back(request, card.get_absolute_url())


def say_approved(request: HttpRequest, card: ApprovalRequest) -> None:
    if card.is_pending:
        messages.success(request, _("You approved it. It now waits for %s.") % card.approver)
    else:
        messages.success(request, _("Approved: %s") % card)


class Reject(CardView):
    def post(self, request: HttpRequest, pk: UUID) -> HttpResponse:
        reason = request.POST.get("reason", "")
        card = cards.reject(self.card, by=self.request.employee, reason=reason)
        messages.success(request, _("Rejected: %s") % card)
        return go_back(request, card.get_absolute_url())


class Edit(CardView):
    is_kept_for_back = True

    def get(self, request: HttpRequest, pk: UUID) -> HttpResponse:
        if not routing.may_decide(self.request.employee, self.card):
            return redirect(self.card)
        return self._page(self._form())

    def post(self, request: HttpRequest, pk: UUID) -> HttpResponse:
        digest = request.POST.get("_digest", "")
        if digest != self.card.digest:  # The form's rows are those of another card.
            raise Conflict(_("This card has changed since you saw it. Look at it again."))
        form = self._form(request.POST)
        if form.is_valid():
            with refusals_on(form):
                return self._save(form, digest)
        return self._page(form)

    def _save(self, form: ArgumentsForm, digest: str) -> HttpResponse:
        by, keep = self.request.employee, "_keep_prices" in self.request.POST
        try:
            card = cards.edit(
                self.card, by=by, digest=digest, args=form.arguments(), keep_prices=keep
            )
        except PriceKept as kept:
            form.add_error(None, kept.fault.message)
            return self._page(form, may_keep_prices=True)
        return self._after_saving(card, is_changed=card.digest != digest)

    def _form(self, data: Any = None) -> ArgumentsForm:
        tool = registry.get(self.card.tool)
        return ArgumentsForm(tool, self.request.actor, self.card.args, data)

    def _page(self, form: ArgumentsForm, *, may_keep_prices: bool = False) -> HttpResponse:
        context = {"approval": self.card, "form": form, "may_keep_prices": may_keep_prices}
        return render(self.request, "approvals/edit.html", context)

    def _after_saving(self, card: ApprovalRequest, *, is_changed: bool) -> HttpResponse:
        if not is_changed:
            messages.info(self.request, _("Nothing was changed."))
        elif routing.may_decide(self.request.employee, card):
            messages.success(self.request, _("Saved. Check the new values, then approve."))
        else:
            messages.warning(self.request, _("Saved. It is now for %s to decide.") % card.approver)
        is_visible = ApprovalRequest.objects.visible_to(self.request.actor).filter(pk=card.pk)
        return redirect(card if is_visible.exists() else "inbox")


class EditWords(Edit):
    def _form(self, data: Any = None) -> ArgumentsForm:
        tool = registry.get(self.card.tool)
        composed = tool.arguments.marked(Marker.COMPOSED)
        return ArgumentsForm(tool, self.request.actor, self.card.args, data, only=composed)


class CardFile(CardView):
    def get(self, request: HttpRequest, pk: UUID, number: int) -> HttpResponseBase:
        entries = effects.entries_of(self.card.preview)
        found = [effect for entry in entries for effect in entry["effects"]]
        return effects.download(found, number, as_picture="picture" in request.GET)
