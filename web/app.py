"""The web application, and the server that runs it."""

import logging
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import TYPE_CHECKING, NamedTuple

from flask import Flask, g
from waitress.server import create_server

from oprank import InputError, Reporter
from oprank.web import guard, json_api, pages
from oprank.web.drawing import FILTERS

if TYPE_CHECKING:
    from oprank import Oprank

HOST = "127.0.0.1"
_LARGEST_REQUEST = 100_000


class _Notices(Reporter):
    """Keeps what the API says during one request."""

    def __init__(self) -> None:
        self.messages: list[str] = []

    def notice(self, message: str) -> None:
        if message not in self.messages:
            self.messages.append(message)

    warning = notice


def create_app(oprank: "Oprank") -> Flask:
    """A WSGI application for one store. It answers only to this machine's own names."""
    app = Flask(__name__)
    app.config.update(TRUSTED_HOSTS=[HOST, "localhost"], MAX_CONTENT_LENGTH=_LARGEST_REQUEST)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(FILTERS)
    app.before_request(guard.refuse_other_sites)
    app.after_request(guard.confine)

    @app.before_request
    def begin() -> None:
        notices = _Notices()
        g.oprank, g.notices, g.cleanup = oprank, notices.messages, ExitStack()
        g.cleanup.enter_context(oprank.reporting_to(notices))

    @app.teardown_request
    def end(_: BaseException | None) -> None:
        g.pop("cleanup", ExitStack()).close()

    app.register_blueprint(pages.blueprint)
    app.register_blueprint(json_api.blueprint)
    return app


class Server(NamedTuple):
    url: str
    run: Callable[[], None]  # until Ctrl-C


@contextmanager
def listen(oprank: "Oprank", port: int = 0) -> Iterator[Server]:
    """A server on loopback. Port 0 takes any free one."""
    # A short queue is normal here, and not worth a warning.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise InputError(f"Port {port} is taken or forbidden. Choose another.", "port") from error
    with closing(create_server(create_app(oprank), sockets=[listener])) as server:
        yield Server(f"http://{HOST}:{listener.getsockname()[1]}/", server.run)
