"""Serves a folder to this computer only: serve.py FOLDER PORT."""

import functools
import http.server
import sys


class Handler(http.server.SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Cache-Control", "no-cache")  # so that a reload shows a new build
        super().end_headers()

    def log_message(self, *_):
        pass


folder, port = sys.argv[1], int(sys.argv[2])
try:
    with http.server.ThreadingHTTPServer(("127.0.0.1", port), functools.partial(Handler, directory=folder)) as server:
        print(f"Open http://127.0.0.1:{server.server_port}/ (Ctrl+C stops the server)", flush=True)
        server.serve_forever()
except OSError as error:
    sys.exit(f"Cannot serve on port {port}: {error.strerror}; choose another with --port")
except KeyboardInterrupt:
    pass
