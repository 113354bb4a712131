"""Small outside systems, each a real HTTP server on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

KEY = "k3y/for+the=system"
HANG_UP, STALL = "hang up", "stall"


class System(ThreadingHTTPServer):
    """`answers` come first: a body, or a status, body and headers. After them, `route` answers."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests, self.answers, self.stopping = [], [], threading.Event()
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}/api"

    def start(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def stop(self):
        self.stopping.set()
        self.shutdown()
        self.server_close()

    def route(self, request):
        return 404, {"error": "No such thing"}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        address, server = urlsplit(self.path), self.server
        request = SimpleNamespace(
            method=self.command,
            path=address.path.removeprefix("/api"),
            query=dict(parse_qsl(address.query)),
            headers=self.headers,
            body=json.loads(content) if content else None,
        )
        server.requests.append(request)
        answer = server.answers.pop(0) if server.answers else server.route(request)
        if answer == STALL:
            server.stopping.wait()
        elif answer != HANG_UP:
            self.reply(*(answer if isinstance(answer, tuple) else (200, answer)))

    do_POST = do_PUT = do_DELETE = do_GET

    def reply(self, status, body=b"", headers=None):
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in ({"Content-Length": len(content)} | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *args):
        pass


class Erp(System):
    def __init__(self):
        super().__init__()
        self.holds = {}
        self.receivables = [
            {"customer": customer, "currency": currency, "balance": balance, "owner": owner}
            for customer, currency, balance, owner in [
                ("Siam Rubber", "USD", 1200.55, "e1"),
                ("한빛상사", "KRW", 3400000, "e2"),
                ("Mekong Foods", "USD", "80.00", "e3"),
                ("Delta ${step2.result}", "USD", "15.10", "e1"),
                ("Penang Parts", "MYR", "990.00", "e2"),
            ]
        ]

    def route(self, request):
        if request.headers["Authorization"] != f"Bearer {KEY}":
            return 401, {"error": "Who are you?"}
        match request.method, *request.path.split("/")[1:]:
            case "GET", "receivables":
                end = int(request.query.get("cursor", 0)) + 2
                following = end if end < len(self.receivables) else None
                return {"items": self.receivables[end - 2 : end], "next_cursor": following}
            case "POST", "customers", customer, "holds":
                self.holds[number := len(self.requests)] = customer
                return 201, {"id": number}
            case "DELETE", "holds", number:
                del self.holds[int(number)]
                return (204,)
            case "POST", "refunds":
                return 201, {"id": "R-1"}
        return super().route(request)


class Directory(System):
    def __init__(self):
        super().__init__()
        self.people = {
            f"/people/{id}": {"id": id, "name": name, "email": f"{name.lower()}@company.example"}
            for id, name in [("e1", "Ara"), ("e2", "Bom"), ("e3", "Chan")]
        }

    def route(self, request):
        if request.headers["X-Api-Key"] != KEY:
            return 401, {"error": "Who are you?"}
        return self.people.get(request.path) or super().route(request)
