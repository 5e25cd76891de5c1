"""Real servers on loopback: `whygrade serve`, and a plain web server."""

import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import httpx

from whygrade.snapshot import Snapshot

WHYGRADE = (sys.executable, "-m", "whygrade.cli")
PATIENCE = 180
_given = set()


def free_port():
    """Below the range of outgoing connections, and apart by process: a build runs before the bind."""
    first = 10_000 + os.getpid() % 400 * 50
    for port in range(first, 32_000):
        if port in _given:
            continue
        try:
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            continue
        _given.add(port)
        return port
    raise RuntimeError("no free port")


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_until(condition, what="the condition"):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


@dataclass
class Running:
    process: subprocess.Popen
    output: Path

    def log(self):
        return self.output.read_text("utf-8")

    def wait_for(self, words):
        wait_until(lambda: words in self.log() or self.process.poll() is not None, repr(words))
        assert words in self.log(), self.log()


@contextmanager
def running(*command, **options):
    """A process in a group of its own, with both outputs in one file."""
    with tempfile.NamedTemporaryFile(suffix=".log") as output:
        process = subprocess.Popen(
            list(map(str, command)), stdout=output, stderr=output, start_new_session=True, **options
        )
        try:
            yield Running(process, Path(output.name))
        finally:
            process.terminate()
            process.wait(PATIENCE)


@dataclass
class Server(Running):
    url: str
    snapshot: Path
    client: httpx.Client

    def get(self, path, **options):
        return self.client.get(path, **options)


@contextmanager
def served(snapshot, *flags, port=None):
    """Listens where the snapshot's base URL says, if that is on loopback. No rate limit unless asked for."""
    with Snapshot(snapshot) as opened:
        base = urlsplit(opened.site.base_url)
    if port is None:
        is_chosen = base.hostname == "127.0.0.1" and base.port not in (None, 8000)
        port = base.port if is_chosen else free_port()
    url = f"http://127.0.0.1:{port}{base.path}"
    with (
        running(*WHYGRADE, "serve", snapshot, "--port", port, "--rate-limit", 0, *flags) as run,
        httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False) as client,
    ):
        run.wait_for("Serving at")
        yield Server(run.process, run.output, url, Path(snapshot), client)


class _QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def static_site(folder, port=None):
    handler = partial(_QuietFiles, directory=str(folder))
    with ThreadingHTTPServer(("127.0.0.1", port or 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
