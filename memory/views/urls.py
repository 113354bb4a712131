from django.urls import path

from memory.views import memories, searching

urlpatterns = [
    path("memory/", memories.MemoryList.as_view(), name="memories"),
    path("memory/<uuid:pk>/", memories.MemoryPage.as_view(), name="memory"),
    path("memory/<uuid:pk>/forget/", memories.Forget.as_view(), name="forget"),
    path("search/", searching.SearchPage.as_view(), name="search"),
]
