from datetime import timedelta

from django.utils import timezone

from orgchart import changes
from tools.kits.base.models import Product
from tools.kits.customs.models import Regulation


def load() -> None:
    rule = Regulation(
        country="TH",
        hs_code=Product.objects.get(code="SIL-SHEET").hs_code[:4],
        certificate="TISI",
        authority="Thai Industrial Standards Institute",
        source="Demo data, not a real regulation",
        as_of=timezone.localdate() - timedelta(days=60),
    )
    changes.save(rule, by=None)
