"""Running the studio's server, on loopback alone."""

import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from pipeline.diagnostics import UsageError
from pipeline.studio.app import make_app
from pipeline.studio.state import Studio
from pipeline.studio.watch import follow

_USUAL_PORT = 8765


def serve(
    studio: Studio, port: int | None, announce: Callable[[str], None], stop: threading.Event | None = None
) -> None:
    """Serve until Ctrl-C, or until `stop` is set. `announce` is given the address, once the deck has been read."""
    if stop is None and not studio.is_preview:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # as Ctrl-C, so that scratch files are cleared
    stop, ready = stop or threading.Event(), threading.Event()
    config = uvicorn.Config(make_app(studio), log_level="error", lifespan="off", ws="none", timeout_graceful_shutdown=5)
    server = uvicorn.Server(config)
    studio.is_stopping = lambda: server.should_exit

    def watch() -> None:
        follow(studio.live, stop, ready)
        server.should_exit = True

    with _listener(port) as listener, studio.cleanup:
        watcher = threading.Thread(target=watch, daemon=True)
        try:
            with suppress(KeyboardInterrupt):
                watcher.start()
                while watcher.is_alive() and not ready.wait(0.1):
                    pass
                announce(f"http://127.0.0.1:{listener.getsockname()[1]}/")
                server.run([listener])
        finally:
            stop.set()
            watcher.join(5)


def _listener(port: int | None) -> socket.socket:
    for each in (_USUAL_PORT, 0) if port is None else (port,):
        listener = socket.socket(
            socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP
        )  # so that asyncio sends at once
        try:
            if sys.platform != "win32":  # there it would let two servers share a port
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind(("127.0.0.1", each))
            listener.listen()
        except OSError:
            listener.close()
        else:
            return listener
    raise UsageError(f"Port {port} is in use, or not allowed. Choose another with --port.")
