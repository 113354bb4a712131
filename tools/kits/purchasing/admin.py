from django.contrib import admin

from orgchart.admin import ReadOnlyAdmin, ReadOnlyInline, TenantAdmin
from tools.kits.purchasing.models import (
    PurchaseOrder,
    PurchaseOrderLine,
    QuoteRequest,
    SupplierQuote,
    SupplierQuoteLine,
    Tariff,
)


class PurchaseOrderLines(ReadOnlyInline):
    model = PurchaseOrderLine
    fields = ("product", "quantity", "received", "unit_price", "discount")


@admin.register(PurchaseOrder)
class PurchaseOrderAdmin(ReadOnlyAdmin):
    icon = "shopping_cart"
    inlines = (PurchaseOrderLines,)
    list_display = ("number", "date", "partner", "status", "expected_on", "amount")
    list_filter = ("status",)
    search_fields = ("number", "partner__name")


class SupplierQuoteLines(ReadOnlyInline):
    model = SupplierQuoteLine
    fields = ("product", "quantity", "unit_price", "discount")


@admin.register(SupplierQuote)
class SupplierQuoteAdmin(ReadOnlyAdmin):
    icon = "request_quote"
    inlines = (SupplierQuoteLines,)
    list_display = ("number", "date", "partner", "valid_until", "amount")
    search_fields = ("number", "partner__name")


@admin.register(QuoteRequest)
class QuoteRequestAdmin(ReadOnlyAdmin):
    icon = "outgoing_mail"
    list_display = ("created_at", "supplier", "product", "quantity", "answer")
    list_select_related = ("supplier", "product", "answer")
    search_fields = ("supplier__name", "product__name")


@admin.register(Tariff)
class TariffAdmin(TenantAdmin):
    icon = "percent"
    fields = list_display = ("hs_code", "origin", "destination", "percent", "source", "as_of")
    list_filter = ("destination",)
    search_fields = ("^hs_code", "source")
