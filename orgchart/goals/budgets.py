"""Spending from budgets: reserved under a row lock before an action, settled or released after."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from uuid import UUID

from django.db.models import Q, QuerySet, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from audit import log
from orgchart.models import Budget, Department, Employee, Spend
from orgchart.models.budget import Period
from orgchart.models.prepared import Prepared
from orgchart.money import Money
from orgchart.signals import record_changed

WARN_AT = Decimal("0.8")
WARNING = "budget.warning"


@dataclass(frozen=True)
class Use:
    amount: Decimal
    tokens: int = 0

    def __add__(self, other: "Use") -> "Use":
        return Use(self.amount + other.amount, self.tokens + other.tokens)

    def exceeds(self, budget: Budget) -> bool:
        return self.amount > budget.amount or (
            budget.token_limit is not None and self.tokens > budget.token_limit
        )

    def share_of(self, budget: Budget) -> Decimal:
        pairs = [(self.amount, budget.amount), (Decimal(self.tokens), budget.token_limit)]
        return max((used / limit for used, limit in pairs if limit), default=Decimal(0))


class BudgetExceeded(Exception):
    def __init__(self, budget: Budget, spent: Use) -> None:
        left = Money(max(budget.amount - spent.amount, Decimal(0)), budget.tenant.currency)
        text = _("This would pass the budget “%(budget)s”, which has %(left)s left.")
        if budget.token_limit is not None:
            left_tokens = max(budget.token_limit - spent.tokens, 0)
            text += " " + _("Tokens left: %s.") % f"{left_tokens:,}"
        super().__init__(text % {"budget": budget, "left": left})
        self.budget = budget


def held_by(spenders: Sequence[Employee], work_of: str = "") -> QuerySet[Budget]:
    """The budgets of these employees, their departments, and the one with the key `work_of`."""
    return _held_by(*_holders(spenders), work_of)


def _holders(spenders: Sequence[Employee]) -> tuple[list[UUID], list[UUID]]:
    departments = [spender.department_id for spender in spenders if spender.department_id]
    return [spender.pk for spender in spenders], departments


def _held_by(employees: list[UUID], departments: list[UUID], work_of: str) -> QuerySet[Budget]:
    held = Q(employee__among=employees) | Q(department__among=departments)
    held |= Q(department__in=Department.objects.filter(key=work_of))  # No key is empty.
    return Budget.objects.filter(held).order_by("pk")


@Prepared
def _locked(
    employees: list[UUID], departments: list[UUID], work_of: str, kind: str
) -> QuerySet[Budget]:
    return (
        _held_by(employees, departments, work_of).filter(kind=kind).select_for_update(no_key=True)
    )


def binding(spenders: Sequence[Employee], kind: str, work_of: str = "") -> QuerySet[Budget]:
    return held_by(spenders, work_of).filter(kind=kind)


def with_use(budgets: QuerySet[Budget]) -> QuerySet[Budget]:
    """`used` for a list, as `used_amount` and `used_tokens` on each row."""
    today = timezone.localdate()
    periods = (Q(period=period, spends__day__gte=period.start(today)) for period in Period)
    counted = Q(*periods, _connector=Q.OR) & Q(
        spends__status__in=[Spend.Status.RESERVED, Spend.Status.SETTLED]
    )
    return budgets.annotate(
        used_amount=Sum("spends__amount", filter=counted, default=0),
        used_tokens=Sum("spends__tokens", filter=counted, default=0),
    )


def used(budget: Budget) -> Use:
    """What is reserved or settled in the current period."""
    spends = budget.spends.filter(day__gte=budget.period_start).exclude(
        status=Spend.Status.RELEASED
    )
    return Use(**spends.aggregate(amount=Sum("amount", default=0), tokens=Sum("tokens", default=0)))


def check(spenders: Sequence[Employee], kind: str, use: Use, work_of: str = "") -> None:
    """Raise `BudgetExceeded` early, holding nothing."""
    for budget in binding(spenders, kind, work_of):
        _total_with(budget, use)


def reserve(
    spenders: Sequence[Employee], kind: str, use: Use, reference: UUID, work_of: str = ""
) -> bool:
    """False if no budget binds them, so that there is nothing to settle."""
    with log.atomic():
        for budget in (held := _locked(*_holders(spenders), work_of, kind)):
            total = _total_with(budget, use)
            Spend.objects.create(
                budget=budget, reference=reference, amount=use.amount, tokens=use.tokens
            )
            if total.share_of(budget) >= WARN_AT and budget.warned_for != budget.period_start:
                Budget.objects.filter(pk=budget.pk).update(warned_for=budget.period_start)
                log.record(WARNING, budget, by=None, used=total.amount, of=budget.amount)
                record_changed.send(Budget, record=budget, action=WARNING, run_id=None)
    return bool(held)


def spend(reference: UUID, actual: Use | None = None) -> None:
    """Turn a reservation into spend, at the actual cost where that is only known afterwards."""
    cost = {"amount": actual.amount, "tokens": actual.tokens} if actual else {}
    reserved = Spend.objects.filter(reference=reference, status=Spend.Status.RESERVED)
    reserved.update(status=Spend.Status.SETTLED, **cost)


def release(reference: UUID) -> None:
    Spend.objects.filter(reference=reference).update(status=Spend.Status.RELEASED)


def _total_with(budget: Budget, use: Use) -> Use:
    spent = used(budget)
    if (spent + use).exceeds(budget):
        raise BudgetExceeded(budget, spent)
    return spent + use
