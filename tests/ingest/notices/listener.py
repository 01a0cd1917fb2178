"""A web server on loopback that notes what it is sent."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer


class Listener:
    """`answer(path, headers, body)` gives the status, headers and body to send back."""

    def __init__(self, answer=lambda *_: (200, {}, b"{}"), port=0):
        self.received = received = []

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                request = self.path, self.headers, self.rfile.read(int(self.headers["Content-Length"]))
                received.append(request)
                status, headers, body = answer(*request)
                self.send_response(status)
                for name, value in {"Content-Length": len(body), **headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_):
                pass

        self._server = HTTPServer(("127.0.0.1", port), Handler)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
