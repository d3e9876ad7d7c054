"""What would identify or reach a person, and so stays out of a review's fields."""

import ipaddress
import re
from collections.abc import Sequence

from oprank.reading.names import meaning, words_in
from oprank.records.fields import names_a_version

# Whatever such a column holds. The words of its name are run together.
_PRIVATE_NAME = re.compile(
    r"(first|last|given|family|middle|full|sur|nick|user|screen)name|^[fl]name$|birth|^dob$|ssn$"
    r"|(?<!ip)(?<!mac)(?<!mail)address|^addr|street|zip(code)?$|post(al)?code|latitude|longitude"
    r"|^(lat|lon|lng|gps)$|passport|iban$|passw|secret|token$|cookie|session(id|key)|apikey"
)
# These may also head a model of phone, or a yes and a no.
_CONTACT_WORDS = frozenset(
    """
    phone telephone tel telefon telefono mobile cell cellphone fax whatsapp sms msisdn contact ip
    ipv imei udid idfa gaid card account policy serial
    """.split()  # noqa: SIM905
)
_OF_THE_AUTHOR = re.compile(r"(\* |review )*(author (\* )?(name|id|key|url|other)|name|author)")
_PICTURE_OR_PAGE = re.compile(r"https?://|www\.|/")
_EMAIL = re.compile(r"[\w+-]@[\w-]+\.\w")
_PHONE = re.compile(
    r"(?<![\w.])(?:\+\d[\d ().-]{7,17}\d|\(\d{2,4}\) ?\d{3,4}[ .-]?\d{4}|\d{3}([ .-])\d{3}\1\d{4}"
    r"|0\d{1,4}(?:[ -]\d{2,4}){2,4}(?<=[\d -]{11})|0\d{2,4} \d{6,8})(?![\w:])"
)
_HARDWARE_ADDRESS = re.compile(r"([0-9a-f]{2}[:-]){5}[0-9a-f]{2}|(\d{4}[ -]){3}\d{4}", re.I)
_LIKE_AN_IP = re.compile(r"(?:\d{1,3}\.){3}\d{1,3}|[0-9a-f]*:[0-9a-f]*:[0-9a-f:]+", re.I)
_DIGITS_OF_A_NUMBER = 6


def is_private_column(name: str, sample: Sequence[str]) -> bool:
    words = words_in(name)
    if _PRIVATE_NAME.search("".join(words)) or _names_the_author(name, sample):
        return True
    is_contact = not _CONTACT_WORDS.isdisjoint(words) or "".join(words).endswith("phonenumber")
    private = (
        is_private(name, cell) or (is_contact and _is_a_long_number(name, cell)) for cell in sample
    )
    return 2 * sum(private) >= len(sample)


def is_private(column: str, cell: str) -> bool:
    """A version may have four parts, as an IP address has."""
    if cell.isalnum():  # most are, and each of these has some punctuation
        return False
    if _EMAIL.search(cell) or _HARDWARE_ADDRESS.fullmatch(cell):
        return True
    looks_so = _PHONE.search(cell) or any(map(_is_ip, _LIKE_AN_IP.findall(cell)))
    return bool(looks_so) and not names_a_version(column)


def _names_the_author(name: str, sample: Sequence[str]) -> bool:
    """So an author whose role was switched off does not come back as a field."""
    found = _OF_THE_AUTHOR.fullmatch(meaning(name))
    if found and found[0].endswith("other"):  # a country is a segment, and an avatar is not
        return bool(_PICTURE_OR_PAGE.match(sample[0]))
    return found is not None and not (found[0] == "name" and len(set(sample)) == 1)


def _is_a_long_number(column: str, cell: str) -> bool:
    digits = sum(map(str.isdigit, cell))
    return digits >= max(_DIGITS_OF_A_NUMBER, len(cell) / 2) and not names_a_version(column)


def _is_ip(text: str) -> bool:
    try:
        ipaddress.ip_address(text)
    except ValueError:
        return False
    return True
