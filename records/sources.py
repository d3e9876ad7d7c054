"""What can be loaded."""

import os
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

LARGEST_FILE = 500_000_000  # bytes, of an upload


@dataclass(frozen=True, slots=True)
class NamedFile:
    """A file that is known by another name than its path's, as an upload is."""

    name: str
    path: Path


type Source = str | os.PathLike[str] | NamedFile | pd.DataFrame
"""A file, a folder, "-" for standard input, or a frame."""
