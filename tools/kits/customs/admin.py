from django.contrib import admin

from orgchart.admin import ReadOnlyAdmin, ReadOnlyInline, TenantAdmin
from orgchart.middleware import EmployeeRequest
from tools.kits.customs.models import (
    Certificate,
    Declaration,
    DeclarationLine,
    HsCode,
    Publication,
    Regulation,
)


@admin.register(HsCode)
class HsCodeAdmin(TenantAdmin):
    icon = "tag"
    list_display = ["code", "description"]
    search_fields = ["^code", "description"]


@admin.register(Regulation)
class RegulationAdmin(TenantAdmin):
    icon = "gavel"
    list_display = ["certificate", "country", "hs_code", "is_required", "source", "as_of"]
    list_filter = ["direction", "is_required"]
    search_fields = ["^hs_code", "=country", "certificate"]


@admin.register(Publication)
class PublicationAdmin(TenantAdmin):
    icon = "menu_book"
    list_display = ["title", "hours_between", "read_at", "problem"]
    readonly_fields = ["read_at", "problem"]
    search_fields = ["title"]

    def save_record(self, request: EmployeeRequest, record: Publication) -> None:
        record.tried_at = None  # Saving is how an admin has it read again.
        super().save_record(request, record)


@admin.register(Certificate)
class CertificateAdmin(TenantAdmin):
    icon = "verified"
    list_display = ["name", "number", "product", "country", "valid_until"]
    search_fields = ["name", "number"]


class DeclarationLines(ReadOnlyInline):
    model = DeclarationLine
    fields = ["product", "hs_code", "quantity", "value"]


@admin.register(Declaration)
class DeclarationAdmin(ReadOnlyAdmin):
    icon = "assignment"
    list_display = ["number", "shipment", "direction", "status", "reference", "amount"]
    list_filter = ["status", "direction"]
    search_fields = ["number", "reference"]
    inlines = [DeclarationLines]
