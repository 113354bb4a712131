from django.urls import path

from audit.views import events, timeline

urlpatterns = [
    path("audit/", events.Log.as_view(), name="audit"),
    path("audit/export/", events.Export.as_view(), name="audit_export"),
    path("audit/runs/<uuid:pk>/", timeline.Timeline.as_view(), name="run_timeline"),
]
