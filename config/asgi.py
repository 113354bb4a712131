import os
import warnings

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
# Files are read with a plain iterator, by WhiteNoise too, and Django copes with that.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")
pages = get_asgi_application()  # Sets Django up, which the imports below need.

from channels.routing import ProtocolTypeRouter  # noqa: E402

from approvals.views.socket import sockets  # noqa: E402

application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
