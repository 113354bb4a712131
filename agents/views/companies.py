"""For a person who works in several companies."""

from django.http import Http404, HttpResponse

from config.views.base import EmployeeView, go_back
from orgchart.middleware import EmployeeRequest, enter_company, posts_of


class Switch(EmployeeView):
    def post(self, request: EmployeeRequest) -> HttpResponse:
        for post in posts_of(request.employee.user):
            if post.tenant.slug == request.POST.get("company"):
                enter_company(request, post.tenant)
                return go_back(request)
        raise Http404
