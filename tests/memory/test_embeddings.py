import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest

from memory import embeddings, vector_cache


@pytest.fixture
def endpoint(database, settings, tmp_path):
    """Embeds a text as (its length, 1), answers out of order, and fails on "fail"."""
    asked = []

    class Endpoint(BaseHTTPRequestHandler):
        def do_POST(self):
            texts = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["input"]
            asked.append(texts)
            data = [{"index": n, "embedding": [len(text), 1]} for n, text in enumerate(texts)]
            self.send_response(400 if "fail" in texts else 200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps({"data": data[::-1]}).encode())

    with HTTPServer(("127.0.0.1", 0), Endpoint) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        settings.STAFFROOM_EMBEDDING_URL = f"http://127.0.0.1:{server.server_port}/v1"
        settings.STAFFROOM_EMBEDDING_MODEL, settings.STAFFROOM_CACHE = "scripted", tmp_path
        yield asked
        server.shutdown()


def test_an_endpoints_vectors_keep_their_order_and_get_length_one(endpoint):
    assert np.allclose(embeddings.embed(["a", "abc"]), [[0.5**0.5] * 2, [0.9**0.5, 0.1**0.5]])


def test_after_a_failure_the_endpoint_is_left_alone_for_a_while(endpoint):
    for text in ("fail", "fine"):
        with pytest.raises(embeddings.EmbeddingsUnavailable, match="only keywords"):
            embeddings.embed([text])

    assert endpoint == [["fail"]]


def test_reference_text_is_embedded_once(endpoint):
    first = vector_cache.vectors_of(["a", "bb"])
    second = vector_cache.vectors_of(["bb", "ccc", "a"])

    assert endpoint == [["a", "bb"], ["ccc"]]
    assert np.array_equal(second[[2, 0]], first)
