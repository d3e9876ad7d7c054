"""The same reviews, saved in every way that people save them, read the same."""

import bz2
import csv
import gzip
import io
import json
import sys
import zipfile

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oprank import InputError
from oprank.reading import limits
from oprank.reading.rating_plan import rate
from oprank.reading.reviews import read_reviews
from oprank.records.reading import ReadOptions
from stores import refused

HEADER = ["review_id", "product", "author", "date", "rating", "helpful", "text"]
ROWS = [
    ["0012345678", "Brewmax", "NA", "2024-03-31", "4.5", "3", 'The café "lid", is great; truly.'],
    ["76561198000000001", "Steamo", "Zoë", "2024-04-02", "1", "0", "It leaks – badly. Avoid it."],
    ["R3X9QZ7711", "Steamo", "ben", "2024-05-20", "5", "12", "The handle stays cool all day."],
]
FRAME = pd.DataFrame(ROWS, columns=HEADER)
RECORDS = FRAME.to_dict("records")


def delimited(separator=",", header=HEADER, rows=ROWS, before="", **dialect):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **dialect).writerows([header, *rows])
    return before + text.getvalue()


def saved(write):
    buffer = io.BytesIO()
    write(buffer)
    return buffer.getvalue()


def zipped(**members):
    def write(buffer):
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members.items():
                archive.writestr(f"{name}.csv", content)

    return saved(write)


def nested(record):
    return {"author": {"name": record["author"]}} | {
        name: value for name, value in record.items() if name != "author"
    }


FORMS = {
    "semicolons.csv": delimited(";").replace("4.5", "4,5"),
    "pipes.txt": delimited("|"),
    "tabs.tsv": delimited("\t"),
    "unquoted.tsv": "\n".join(map("\t".join, [HEADER, *ROWS])),
    "capitals.csv": delimited(header=[name.upper() for name in HEADER]),
    "title.csv": delimited(before="Kettle reviews, spring\n\nExported by the shop\n"),
    "blank rows.csv": delimited(rows=[ROWS[0], [], [""] * 7, *ROWS[1:]]),
    "bom.csv": delimited().encode("utf-8-sig"),
    "utf16.csv": delimited("\t").encode("utf-16"),
    "windows.csv": delimited().encode("cp1252"),
    "lines.jsonl": "\n".join(map(json.dumps, RECORDS)),
    "commas.jsonl": "".join(f"{json.dumps(record)},\n" for record in RECORDS),
    "exponents.csv": delimited().replace("4.5", "4.50E+00"),
    "totals.csv": delimited(rows=[*ROWS, ["Total", "", "", "", "10.5", "15", ""]]),
    "array.json": json.dumps(RECORDS, indent=2),
    "wrapped.json": json.dumps({"success": 1, "reviews": RECORDS}),
    "keyed.json": json.dumps({record["review_id"]: record for record in RECORDS}),
    "nested.json": json.dumps(list(map(nested, RECORDS))),
    "sheet.xlsx": saved(lambda file: FRAME.to_excel(file, index=False, startrow=2)),
    "columns.parquet": saved(FRAME.to_parquet),
    "packed.csv.gz": gzip.compress(delimited().encode()),
    "quick.csv.bz2": bz2.compress(delimited().encode(), 1),
    "packed.zip": zipped(reviews=delimited()),
    "misnamed.json.txt": json.dumps(RECORDS),
}


def write(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def items(source):
    readings = read_reviews(source)
    rate(readings)
    return [review for reading in readings for review in reading.items]


def test_a_frame_keeps_ids_and_names_as_written():
    first, second, _ = items(FRAME)
    assert (first.id, first.author, first.rating, first.helpful) == ("0012345678", "NA", 4.5, 3)
    assert (first.subject, first.text, f"{first.date:%d %b}") == ("Brewmax", ROWS[0][-1], "31 Mar")
    assert second.id == "76561198000000001"


@pytest.mark.parametrize("name", FORMS)
def test_every_form_reads_like_the_frame(tmp_path, name):
    assert items(write(tmp_path / name, FORMS[name])) == items(FRAME)


def test_a_folder_and_standard_input(tmp_path, monkeypatch):
    write(tmp_path / "a.csv", delimited(rows=ROWS[:1]))
    write(tmp_path / "b.json", json.dumps(RECORDS[1:]))
    write(tmp_path / "README.txt", "These are not reviews at all.")
    assert items(tmp_path) == items(FRAME)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(delimited().encode())))
    assert items("-") == items(FRAME)


def test_plain_text_is_a_review_a_line_about_the_file(tmp_path):
    path = write(tmp_path / "kettle.txt", "Great lid, poor handle.\nIt leaks.\n")
    assert [(review.text, review.subject) for review in items(path)] == [
        ("Great lid, poor handle.", "kettle"),
        ("It leaks.", "kettle"),
    ]


def test_escape_codes_are_text(tmp_path):
    text = "\x1b[31mBad\x1b[0m lid."
    assert items(write(tmp_path / "a.csv", f"text\n{text}\n"))[0].text == text


def test_skipped_rows_have_their_line_and_reason(tmp_path):
    rows = [ROWS[0], [*ROWS[1][:-1], " "], HEADER, [*ROWS[2], "stray"], ROWS[0]]
    [reading] = read_reviews(write(tmp_path / "a.csv", delimited(rows=rows)))
    assert (reading.records, len(reading.items), reading.duplicates) == (5, 1, 1)
    assert [(row.line, row.reason) for row in reading.skipped] == [
        (3, "no text"),
        (4, "repeated header"),
        (5, "more fields than the header"),
    ]


cells = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=12)


@given(st.lists(st.tuples(st.sampled_from(["ana", "ben"]), cells), max_size=8), st.booleans())
def test_every_record_is_accounted_for(tmp_path_factory, extra, as_json):
    rows = ROWS + [["", "Steamo", author, "2024-01-01", "3", "0", text] for author, text in extra]
    lines = "\n".join(json.dumps(dict(zip(HEADER, row, strict=True))) for row in rows)
    content = lines if as_json else delimited(rows=rows)
    [reading] = read_reviews(write(tmp_path_factory.mktemp("count") / "a", content))
    assert len(reading.items) + reading.duplicates + len(reading.skipped) == len(rows)
    assert reading.records == len(rows)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("empty.csv", b"", "no records"),
        ("picture.csv", bytes(range(256)) * 20, "not text"),
        ("page.csv", "<!DOCTYPE html><html></html>", "web page"),
        ("cut.csv.gz", gzip.compress(delimited().encode())[:-20], "cut short"),
        ("cut.json", json.dumps(RECORDS, indent=1)[:-30], "not valid JSON at line"),
        ("numbers.csv", "a,b\n1,2\n3,4\n", "No column holds review text"),
        ("deep.json", '{"text": "x", "a":' * 100_000 + "1" + "}" * 100_000, "levels of nesting"),
        ("long.csv", "text\n" + "x" * (limits.RECORD_CHARACTERS + 1), "characters in a record"),
    ],
    ids=lambda value: value[:16] if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read_reviews(write(tmp_path / name, content))


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped(a=data)])
def test_the_limit_on_size_counts_decompressed_bytes(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(limits, "FILE_BYTES", 100_000)
    with pytest.raises(InputError, match="once decompressed"):
        read_reviews(write(tmp_path / "bomb", pack(b"text\n" * 50_000)))


def test_an_overlong_review_is_skipped_alone():
    texts = ["Fine lid.", "x " * limits.REVIEW_CHARACTERS]
    [reading] = read_reviews(pd.DataFrame({"text": texts}))
    assert [row.reason for row in reading.skipped] == ["text over 100,000 characters"]
    assert len(reading.items) == 1


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Крышка протекает, а ручка слишком горячая."),
        ("gb18030", "盖子漏水，把手很烫，不推荐购买。"),
        ("mac_roman", "The café lid isn’t “great” – it leaks."),
    ],
)
def test_an_older_encoding_is_read_and_shown_and_can_be_named(tmp_path, encoding, text):
    path = write(tmp_path / "a.csv", f'rating,review\n2,"{text}"\n'.encode(encoding))
    [guessed], [named] = read_reviews(path), read_reviews(path, ReadOptions(encoding=encoding))
    assert guessed.items[0].text == named.items[0].text == text
    assert ([notice.see for notice in guessed.notices], named.notices) == ([("encoding",)], [])
    for wrong in ("utf-8", "no-such-encoding"):
        with refused(InputError, f"cannot be read as {wrong}.*--encoding"):
            read_reviews(path, ReadOptions(encoding=wrong))


def test_google_plays_api(tmp_path):
    said = {"text": "It crashes.", "lastModified": {"seconds": "1711843200", "nanos": 7}}
    comments = [
        {"userComment": said | {"starRating": 2, "thumbsUpCount": 4, "thumbsDownCount": 1}},
        {
            "developerComment": {
                "text": "Sorry about that.",
                "lastModified": {"seconds": "1712000000"},
            }
        },
    ]
    answer = {"reviews": [{"reviewId": "gp:AOqpTOE7", "authorName": "Bo", "comments": comments}]}
    [review] = items(write(tmp_path / "a.json", json.dumps(answer)))
    assert (review.text, review.author, review.id) == ("It crashes.", "Bo", "gp:AOqpTOE7")
    assert (review.rating, review.helpful, review.date.day) == (2, 4, 31)


def test_a_feeds_own_title_is_not_the_subject(tmp_path):
    feed = {"title": {"label": "App Shop: Customer Reviews"}}
    feed["entry"] = [{"content": {"label": record["text"]}} for record in RECORDS]
    path = write(tmp_path / "tally.json", json.dumps({"feed": feed}))
    assert {review.subject for review in items(path)} == {"tally"}


def test_a_surveys_second_header_is_not_a_review(tmp_path):
    rows = [["", "Response", "Open-Ended Response"], ["118001", "9", "The sync is slow today."]]
    content = delimited(header=["Respondent ID", "Score", "What should we change?"], rows=rows)
    assert [review.text for review in items(write(tmp_path / "a.csv", content))] == [rows[1][2]]
