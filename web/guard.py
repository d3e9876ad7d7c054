"""Keeping other sites, open in the same browser, from reading or changing anything."""

from flask import Response, abort, request

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; "
    "connect-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def refuse_other_sites() -> None:
    """Browsers say where a request comes from. Another port of this machine is another site."""
    own = request.host_url.rstrip("/")
    is_own = request.headers.get("Origin", own) == own and request.headers.get(
        "Sec-Fetch-Site", "none"
    ) in ("none", "same-origin")
    follows_a_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    if not (is_own or follows_a_link):
        abort(403, "Only oprank's own pages may ask this.")


def confine(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
