from django.contrib.auth import views as auth
from django.urls import path

from config.views import shell

urlpatterns = [
    path("sign-in/", auth.LoginView.as_view(), name="login"),
    path("sign-out/", auth.LogoutView.as_view(), name="logout"),
    path("language/", shell.set_language, name="set_language"),
    path("counts/", shell.Counts.as_view(), name="counts"),
]
