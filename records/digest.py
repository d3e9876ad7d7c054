"""Short, stable names for long values."""

import hashlib
import json

_as_json = json.JSONEncoder(default=str).encode


def digest(*parts: object, size: int = 12) -> str:
    """A hexadecimal hash of `size` bytes. It is part of the store's format: never change it."""
    return hashlib.blake2b(_as_json(parts).encode(), digest_size=size).hexdigest()


def digest_of_bytes(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()[:24]
