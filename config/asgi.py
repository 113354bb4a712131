import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()  # Sets Django up, which the imports below need.

from channels.routing import ProtocolTypeRouter  # noqa: E402

from approvals.views.socket import sockets  # noqa: E402

application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
