"""Keeping out other users of the machine, who can reach a loopback port as well as its owner."""

import os
import secrets

from flask import Response, abort, g, request

from oprank import InputError

_VARIABLE = "OPRANK_TOKEN"


class Secret:
    """A visitor shows it in the address once, and then in a cookie; a script as a bearer token."""

    def __init__(self, token: str | None = None) -> None:
        self.token = token or os.environ.get(_VARIABLE) or secrets.token_urlsafe(24)
        if not (self.token.isascii() and self.token.isprintable()) or " " in self.token:
            raise InputError(f"{_VARIABLE} must be printable ASCII, without spaces.")
        self._for_one_visit: set[str] = set()

    def for_one_visit(self) -> str:
        """For the browser's command line, which other users can read for as long as it runs."""
        self._for_one_visit.add(token := secrets.token_urlsafe(24))
        return token

    def require(self) -> None:
        in_address = request.args.get("token", "")
        if in_address in self._for_one_visit or self._is(in_address):
            self._for_one_visit.discard(in_address)
            g.has_signed_in = True
            return
        bearer = request.authorization.token if request.authorization else None
        if not (self._is(bearer) or self._is(request.cookies.get(_cookie_name()))):
            abort(403, "Open the address that `oprank serve` printed: it has the token.")

    def remember(self, response: Response) -> Response:
        if g.get("has_signed_in"):
            response.set_cookie(_cookie_name(), self.token, httponly=True, samesite="Lax")
        return response

    def _is(self, given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(errors="replace"), self.token.encode())


def _cookie_name() -> str:
    """Cookies know no ports, and each store may have a server."""
    return f"oprank-{request.host.rpartition(':')[2]}"
