"""A web server on loopback, whose pages each test writes for itself."""

import copy
import itertools
import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from tests.rig.waiting import eventually

# Lets a page tell the test what it received, past the product.
TELL = "<script>tell = value => navigator.sendBeacon('/told', JSON.stringify(value ?? null))</script>"


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self.body = self.rfile.read(int(self.headers.get("content-length", 0)))
        site = self.server.site
        site.requests.append(copy.copy(self))  # one handler serves all the requests of a connection
        path = urlsplit(self.path).path
        with suppress(ConnectionError):
            if path == "/told":
                site.told.append(json.loads(self.body))
                self.reply("")
            else:
                site.routes.get(path, lambda request: request.reply("Not here", status=404))(self)

    do_POST = do_GET

    def reply(self, body, *, status=200, kind="text/html; charset=utf-8", headers=None):
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in {"content-type": kind, "content-length": len(body), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_):
        pass


class Site:
    def __init__(self):
        self.routes, self.requests, self.told = {}, [], []
        self.closing = threading.Event()
        self._numbers = itertools.count()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.site = self
        self.port = self._server.server_port
        self.origin = f"http://127.0.0.1:{self.port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def route(self, path, handler):
        """`handler(request)` answers with `request.reply(...)`. Returns the URL."""
        self.routes[path] = handler
        return self.origin + path

    def file(self, path, body, **options):
        return self.route(path, lambda request: request.reply(body, **options))

    def page(self, html, path=None, **options):
        """The page's scripts can call `tell(value)`."""
        return self.file(path or f"/{next(self._numbers)}", f"<!doctype html>{TELL}{html}", **options)

    def secured(self, context):
        """Switches to TLS, and returns the new origin."""
        accept = self._server.get_request

        def accept_securely():
            connection, address = accept()
            return context.wrap_socket(connection, server_side=True, do_handshake_on_connect=False), address

        self._server.get_request = accept_securely
        return self.origin.replace("http:", "https:")

    def heard(self, count=1):
        """What pages have told, once there are `count` values."""
        eventually(lambda: len(self.told) >= count, f"{count} values from the page")
        return self.told

    def close(self):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()


def cross_site(url, host="localhost"):
    """The same server, under a name that the engine treats as another site."""
    return url.replace("127.0.0.1", host)
