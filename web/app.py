"""The web application, and the server that runs it."""

import logging
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import quote

from flask import Flask, g, request
from waitress.server import create_server

from oprank import InputError
from oprank.records.reporter import Notices
from oprank.web import actions, guard, json_api, load_forms, pages
from oprank.web.drawing import set_up
from oprank.web.secret import Secret
from oprank.web.uploads import Uploads

if TYPE_CHECKING:
    from oprank import Oprank

HOST = "127.0.0.1"
_LARGEST_REQUEST = 100_000
# Some may be waiting for an edit to settle, and pages should answer meanwhile.
_THREADS = 16


def create_app(oprank: Oprank, token: str | None = None) -> Flask:
    """A WSGI application for one store. It answers only to this machine's own names.

    Visitors need `token`: else OPRANK_TOKEN, else a random one. It is in `app.config["TOKEN"]`.
    """
    return _app(oprank, Secret(token))


def _app(oprank: Oprank, secret: Secret) -> Flask:
    app = Flask(__name__)
    app.config["TOKEN"] = secret.token
    app.config.update(TRUSTED_HOSTS=[HOST, "localhost"], MAX_CONTENT_LENGTH=_LARGEST_REQUEST)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    set_up(app.jinja_env)
    app.extensions["outcomes"] = app.jinja_env.globals["outcomes"] = actions.Outcomes()
    uploads = Uploads(oprank)
    app.before_request(guard.refuse_other_sites)
    app.before_request(secret.require)
    app.after_request(guard.confine)
    app.after_request(secret.remember)

    @app.before_request
    def begin() -> None:
        notices = Notices()
        g.oprank, g.notices, g.cleanup = oprank, notices.messages, ExitStack()
        g.uploads = uploads
        g.cleanup.enter_context(oprank.reporting_to(notices))
        if request.method == "GET":
            g.cleanup.enter_context(oprank.only_reading())

    @app.teardown_request
    def end(_: BaseException | None) -> None:
        g.pop("cleanup", ExitStack()).close()

    for module in (pages, actions, load_forms, json_api):
        app.register_blueprint(module.blueprint)
    return app


class Server(NamedTuple):
    url: str  # with the token
    url_for_one_visit: str
    run: Callable[[], None]  # until Ctrl-C


@contextmanager
def listen(oprank: Oprank, port: int = 0) -> Iterator[Server]:
    """A server on loopback. Port 0 takes any free one."""
    secret = Secret()
    # A short queue is normal here, and not worth a warning.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise InputError(f"Port {port} is taken or forbidden. Choose another.", "port") from error
    app = _app(oprank, secret)
    limits: dict[str, Any] = {
        "threads": _THREADS,
        "max_request_body_size": 2 * json_api.LARGEST_UPLOAD,
    }
    with closing(create_server(app, sockets=[listener], **limits)) as server:
        site = f"http://{HOST}:{listener.getsockname()[1]}/?token="
        yield Server(site + quote(secret.token, safe=""), site + secret.for_one_visit(), server.run)
