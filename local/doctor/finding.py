"""One line of the doctor's report."""

from typing import NamedTuple


class Finding(NamedTuple):
    subject: str
    fact: str
    remedy: str = ""
    """Empty when all is well."""
