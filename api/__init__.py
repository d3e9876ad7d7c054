"""Find the features people discuss in reviews, and rank their opinions for each reader.

>>> from oprank import Oprank
>>> with Oprank() as oprank:
...     oprank.load("reviews.csv")
...     oprank.query("battery", user="ana")
"""

from typing import TYPE_CHECKING

from oprank.records.errors import (
    DownloadError,
    InputError,
    OprankError,
    StoreError,
    UnknownNameError,
)
from oprank.records.reporter import Reporter

if TYPE_CHECKING:
    from oprank.client import Oprank

__all__ = [
    "DownloadError",
    "InputError",
    "Oprank",
    "OprankError",
    "Reporter",
    "StoreError",
    "UnknownNameError",
]


def __getattr__(name: str) -> object:
    # The client imports pandas and the driver, which `oprank --help` should not wait for.
    if name == "Oprank":
        from oprank.client import Oprank

        return Oprank
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
