from django.contrib import admin

from orgchart.admin import TenantAdmin
from tools.kits.base.models import ExchangeRate


@admin.register(ExchangeRate)
class ExchangeRateAdmin(TenantAdmin):
    icon = "currency_exchange"
    fields = ["base", "units", "quote", "value", "date", "source"]
    list_display = ["__str__", "date", "source"]
    search_fields = ["base", "quote"]
