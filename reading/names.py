"""What the words in a column's name mean, however the name is spelled."""

import re
import unicodedata
from functools import lru_cache

_MEANINGS = {
    "review": "review reviews comment comments feedback opinion testimonial critique tweet avis "
    "commentaire comentario resena kommentar rezension recensione",
    "text": "text body content contents message verbatim sentence texto texte testo",
    "remark": "description remark remarks note notes details detail experience answer",
    "response": "response responses submission",
    "pros": "pros pro positive positives liked advantages",
    "cons": "cons con negative negatives disliked dislikes dislike disadvantages",
    "title": "title titel titre titulo titolo",
    "headline": "headline heading header summary",
    "person": "author user reviewer customer consumer guest member buyer profile person respondent "
    "commenter critic poster client traveler traveller patient player autor auteur usuario kunde",
    "name": "name nickname nick handle login nom nombre",
    "thing": "product item app application game hotel business restaurant listing movie film book "
    "place company firm employer property course subject venue store shop airline drug album show "
    "beer wine attraction offering podcast model entity parent produkt produit producto artikel",
    "code": "asin asins sku isbn upc ean gtin slug",
    "group": "brand branch location",
    "id": "id uid uuid guid identifier",
    "key": "key",
    "document": "doc document entry post",
    "date": "date time timestamp datetime at datum fecha when ts",
    "created": "created create creation posted published publish publication submitted written "
    "reviewed recorded",
    "edited": "edited edit updated update modified",
    "added": "added start end",
    "rating": "rating ratings stars star rate rated sterne bewertung puntuacion valoracion nota",
    "score": "score grade nps satisfaction csat",
    "overall": "overall",
    "recommend": "recommend recommended recommends recommendation",
    "helpful": "helpful helpfulness useful usefulness upvotes upvote likes like thumbs",
    "votes": "vote votes",
    "voted": "voted",
    "up": "up yes numerator found",
    "count": "count counts num number total n sum",
    "url": "url link permalink uri href",
    "friend": "friend friends follows following followee knows contact contacts connections",
    "interest": "interest interests hobby hobbies topic topics tag tags",
    "term": "feature features hyponym hyponyms query relevance trust sign",
    # Somebody else's words, the scraper's own dates, and counts of something else.
    "other": "reply replies replied owner developer dev seller merchant manager management host "
    "crawl crawled crawler scrape scraped scraping scraper fetched retrieved collected seen export "
    "exported extracted download downloaded image images img photo photos avatar picture video "
    "average avg mean weighted funny cool down not unhelpful denominator length language lang "
    "country nationality city version type status price email order release released birth joined "
    "since sentiment source word words",
    "": "the of a an your is do on by in im label value attributes node data fields display full "
    "unix utc gmt iso epoch ms original raw main info unit steam last $date $oid",
}
_MEANING_OF = {word: meaning for meaning, words in _MEANINGS.items() for word in words.split()}
_KNOWN_WORD = "|".join(
    sorted((re.escape(w) for w in _MEANING_OF if len(w) > 2 or w in ("id", "at", "up")), key=len)[
        ::-1
    ]
)
_FIRST_WORD = re.compile(rf"({_KNOWN_WORD})(?=(?:{_KNOWN_WORD})*$)")
_WORD = re.compile(r"[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+|[^\W\d_]+")
_ASIDE = re.compile(r"\s\(.*\)")
_LONGEST_NAME = 80


@lru_cache(maxsize=10_000)
def meaning(name: str) -> str:
    """`reviewerName`, `USERNAME` and `author.name` are all "person name". Unknown words are "?"."""
    if len(name) > _LONGEST_NAME:
        return "?"
    letters = unicodedata.normalize("NFKD", _ASIDE.sub("", name))
    words = _WORD.findall("".join(c for c in letters if not unicodedata.combining(c)))
    found: list[str] = []
    for word in words:
        for part in _split(word.lower()):
            sense = _MEANING_OF.get(part, "?")
            if sense and found[-1:] != [sense]:
                found.append(sense)
    # "Posted by" is a person, and "posted" a date.
    is_agent = found[-1:] == ["created"] and words[-1].lower().endswith("by")
    return " ".join(found + ["person"] * is_agent)


def is_known(name: str) -> bool:
    """Whether every word of a name is one that columns are named with."""
    return bool(meaning(name)) and "?" not in meaning(name)


def _split(word: str) -> list[str]:
    """The known words that were run together to make this one, else the word itself."""
    first = _FIRST_WORD.match(word)
    if first is None or first[1] == word:
        return [word]
    return [first[1], *_split(word[first.end() :])]
