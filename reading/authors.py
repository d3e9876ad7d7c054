"""Who is somebody in particular."""

import re

_NOBODY = re.compile(
    r"(an? )?((amazon|kindle|google|tripadvisor|trustpilot|booking\.com|yelp|facebook|etsy|ebay"
    r"|apple|walmart|flipkart|steam|store|shop|verified|certified|anonymous|unknown|deleted|guest"
    r"|former|current|valued|happy|satisfied|registered|unregistered)[ _-]?)*"
    r"(customer|user|reviewer|buyer|guest|member|shopper|purchaser|purchase|travell?er|consumer"
    r"|client|author|employee|patient|student|visitor|owner)?"
    r"|anon(ym|yme|imo)?|anónimo|n/a|#n/a|no name|not (provided|available)|\[(deleted|removed)\]"
    r"|(cliente?|kunde) (de |d')?(amazon|kindle)|amazon[ -]kunde"
    r"|null|none|nil|undefined|(?-i:nan|NaN)|-1|0+(\.0+)?|[0-]{20,}|[-?.–—]*",
    re.IGNORECASE,
)
_JOB_TITLE = re.compile(r"\b(current|former) (employee|intern|contractor)\b", re.IGNORECASE)


def is_nobody(name: str) -> bool:
    """Whether a site shows this name or id for many different people."""
    if name.isdecimal() and name[0] != "0":  # as most ids are
        return False
    return len(name) < 100 and (bool(_NOBODY.fullmatch(name)) or is_job_title(name))


def is_job_title(name: str) -> bool:
    return bool(_JOB_TITLE.search(name))
