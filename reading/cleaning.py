"""Review text without the markup and damage that sites and scrapers leave in it."""

import html
import re
from html.entities import html5

# Only formatting is removed. Anything else in brackets is something a person typed.
_HTML_BLOCKS = "br|p|div|li|ul|ol|h[1-6]|hr|tr|table|tbody|thead|blockquote|pre|html|body"
_HTML_INLINE = "a|b|i|u|s|em|strong|span|font|img|input|sub|sup|small|big|strike|del|code|mark"
_HTML = re.compile(
    rf"</?(?:(?P<block>{_HTML_BLOCKS})|(?P<cell>td|th)|{_HTML_INLINE})"
    r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))*+\s*/?>""",
    re.IGNORECASE,
)
_BBCODE = re.compile(
    r"\[/?(?:(?P<block>h[1-6]|\*|o?list|quote|table|tr|hr|code|p)|(?P<cell>td|th)"
    r"|b|i|u|strike|spoiler|noparse|url|img|color|size|center)(?:=[^\[\]\n]*)?\]",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7};|#[xX][\da-fA-F]{1,6};|\w{2,32};|(?:amp|quot|[lg]t)\b)")
_GLUED = re.compile(
    r"[.!?](?=[A-Z])(?<=[a-z\d)!?.][a-z\d)!?.].)(?!(?:Com|Net|Org|Co|Js)\b)(?=[A-Z][a-z]|[IA][ '’])"
)
# A search that starts with one fixed character is several times quicker.
_BEFORE_A_CAPITAL = [(stop, re.compile(rf"\{stop}[A-Z]")) for stop in ".!?"]
_LINK = re.compile(r"://|www\.|@|\\")
_GLUED_WITHOUT_STOP = re.compile(r"Th(?<=[a-z]{3}Th)(?=(?:e|is|ey|ere) [a-z])")
_MOJIBAKE = re.compile("â€|Ã[\x80-\xbf]|ðŸ")
_UNSTORABLE = re.compile("[\0\ud800-\udfff\ufeff]")
_BLANK_LINES = re.compile(r"\n(?:[ \t]*\n){2,}")


def storable(text: str) -> str:
    """Without NULs, byte-order marks and the halves of characters that UTF-8 cannot hold."""
    if text.isascii() and "\0" not in text:
        return text
    return _UNSTORABLE.sub("", text)


def clean_name(name: str) -> str:
    """A title or a name, on one line."""
    return " ".join(_decode(name).split())


def clean_text(written: str) -> str:
    """The words and line breaks of a review. Text with nothing to clean is returned as it is."""
    text = storable(written)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    marked_up = text
    if "<" in text:
        text = _HTML.sub(_in_place_of_tag, text)
    # A lone [b] or [i] is more likely a label than markup.
    if "[/" in text or "[*]" in text:
        text = _BBCODE.sub(_in_place_of_tag, text)
    if text != marked_up:
        text = _BLANK_LINES.sub("\n\n", text).strip()
    text = _decode(text)
    if any(stop in text and before.search(text) for stop, before in _BEFORE_A_CAPITAL):
        text = _GLUED.sub(_with_space, text)
    return _GLUED_WITHOUT_STOP.sub("\nTh", text)


def _decode(text: str) -> str:
    if (
        not text.isascii()
        and ("â€" in text or "Ã" in text or "ðŸ" in text)
        and _MOJIBAKE.search(text)
    ):
        import ftfy

        text = ftfy.fix_encoding(text)
    return storable(_ENTITY.sub(_character, text)) if "&" in text else text


def _in_place_of_tag(tag: re.Match[str]) -> str:
    return "\n" if tag["block"] else " " if tag["cell"] else ""


def _character(entity: re.Match[str]) -> str:
    name = entity[1]
    if name.startswith("#") or name in html5:
        return html.unescape(f"&{name}").replace("\xa0", " ")
    return entity[0].replace("&amp;", "&")


def _with_space(stop: re.Match[str]) -> str:
    word = stop.string[max(0, stop.start() - 200) : stop.start()].rsplit(maxsplit=1)[-1]
    return stop[0] if _LINK.search(word + stop[0]) else f"{stop[0]} "
