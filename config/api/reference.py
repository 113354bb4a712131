"""The OpenAPI document as a page, for people who are signed in."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from config.api.schema import document


@login_required
def reference(request: HttpRequest) -> HttpResponse:
    return render(request, "api/reference.html", {"document": document()})
