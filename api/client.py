"""The one class that users need. Each of its bases holds one group of use cases."""

from oprank.forgetting import Forgetting
from oprank.learning import Learning
from oprank.listing import Listing
from oprank.local import Local


class Oprank(Local, Listing, Learning, Forgetting):
    """A store of reviews. Each command of the CLI is the method of the same name."""
