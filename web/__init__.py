"""The opinion search engine as web pages and a JSON API, and its views as a one-file report."""

from oprank.web.app import create_app, listen
from oprank.web.report import report

__all__ = ["create_app", "listen", "report"]
