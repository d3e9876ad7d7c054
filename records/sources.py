"""What can be loaded."""

import os

import pandas as pd

type Source = str | os.PathLike[str] | pd.DataFrame
"""A file, a folder, "-" for standard input, or a frame."""
