"""How much is held at a time never changes a reading, and what is spooled stays private."""

import gzip
import io
import json
import random
import resource
import stat
import tarfile
from pathlib import Path

import pandas as pd
import psutil
import pytest

from oprank import InputError
from oprank.reading import delimited, grid, json_array, limits, nested, shelf, spool, text_file
from oprank.reading.rating_plan import rate
from oprank.reading.reviews import read_reviews

TEXTS = ["Good", "", 'The "café" lid leaks,\nbadly.', "The handle stays cool all day long. " * 4]


def records(seed, count=60):
    """With repeats, look-alikes, blanks, and a field that comes late."""
    chance = random.Random(seed)
    return [
        {
            "author": chance.choice(["Ana", "Bo", ""]),
            "date": f"{chance.choice([1, 2, 3]) if n < count - 1 else 25}/04/2024",
            "score": chance.randint(1, 5 if n < count - 20 else 10),
            "text": chance.choice(TEXTS),
        }
        | ({"colour": "red"} if n > count / 2 else {})
        for n in range(count)
    ]


def in_tar(content):
    packed, member = io.BytesIO(), tarfile.TarInfo("a.csv")
    member.size = len(content)
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        tar.addfile(member, io.BytesIO(content))
    return packed.getvalue()


FORMS = {
    "array": lambda rows: json.dumps(rows, indent=1, ensure_ascii=False).encode(),
    "lines": lambda rows: gzip.compress("\n".join([*map(json.dumps, rows), "{oops"]).encode()),
    "tar": lambda rows: in_tar(pd.DataFrame(rows).to_csv(index=False).encode() + b'x,"y"z\n'),
}


def account(path):
    [reading] = read_reviews(path)
    rate([reading])
    items = [(review, review.version) for review in reading.items]
    return items, list(reading.skipped), reading.columns, reading.fields, reading.notices


@pytest.fixture
def hold_little(monkeypatch):
    def shrink(size):
        for module in (delimited, grid, nested, shelf, spool):
            monkeypatch.setattr(module, "BLOCK_ROWS", size)
        monkeypatch.setattr(spool, "_BYTES_IN_MEMORY", 1024)
        monkeypatch.setattr(json_array, "_WINDOW_CHARACTERS", size)
        monkeypatch.setattr(text_file, "_BLOCK_BYTES", 64 * size)

    return shrink


@pytest.mark.parametrize("size", [1, 7])
@pytest.mark.parametrize("form", FORMS)
def test_the_size_of_blocks_changes_nothing(tmp_path, hold_little, form, size):
    (path := tmp_path / "kettle").write_bytes(FORMS[form](records(seed=size)))
    expected = account(path)
    assert {(r.date.month, r.scale) for r, _ in expected[0]} == {(4, "10")}
    hold_little(size)
    assert account(path) == expected


def test_an_array_streams_as_it_would_be_read_whole(hold_little):
    def outcome(read, text):
        try:
            return list(read(text))
        except json.JSONDecodeError as error:
            return error.msg, error.lineno, error.colno

    def streamed(text):
        try:
            return list(json_array.array_items(io.StringIO(text), json.JSONDecoder()))
        except json_array.NotOneArrayError:
            return json.loads(text)

    chance = random.Random(0)
    for _ in range(300):
        hold_little(chance.randint(1, 40))
        text = json.dumps([*records(0, 2), -12.5e-9, None, "é"], indent=chance.choice([None, 1]))
        cut = chance.randrange(1, len(text))
        text = text[:cut] + chance.choice(["", ",", "]", '"']) + text[cut + chance.randrange(30) :]
        assert outcome(streamed, text) == outcome(json.loads, text)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_late_accent_decides_the_encoding(tmp_path, hold_little, encoding):
    hold_little(4)
    last = "The café lid is a naïve design."
    text = "text\n" + "The lid is fine.\n" * 200 + last
    (path := tmp_path / "a.csv").write_bytes(text.encode(encoding))
    assert read_reviews(path)[0].items[-1].text == last


@pytest.mark.parametrize(
    ("limit", "content", "message"),
    [
        ("HELD_BYTES", gzip.compress(b"text\n" + b"ok\n" * 200_000), "decompressed.*Unpack"),
        ("HELD_RECORDS", b"text\n" + b"ok\n" * 5_000, "lines in a file"),
        ("HELD_BYTES", json.dumps({"reviews": records(0)}).encode(), "document.*JSON Lines"),
    ],
    ids=["bomb", "dense", "wrapped"],
)
def test_only_ordinary_files_that_stream_may_be_large(
    tmp_path, monkeypatch, limit, content, message
):
    monkeypatch.setattr(limits, limit, 1_000)
    (path := tmp_path / "a").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_reviews(path)
    rows = [{"text": f"The lid lasted {n * n} days."} for n in range(1_100)]
    path.write_bytes(gzip.compress("\n".join(map(json.dumps, rows)).encode()).ljust(12_000, b"\0"))
    assert len(read_reviews(path)[0].items) == len(rows)


def test_what_is_spooled_has_no_name_and_is_private(hold_little):
    def descriptors():
        return {path: path.stat() for path in Path("/proc/self/fd").iterdir() if path.is_file()}

    if not psutil.LINUX:
        pytest.skip("needs /proc")
    hold_little(7)
    before = {status.st_ino for status in descriptors().values()}
    with spool.spooled_bytes([bytes(5_000)]):
        _held = read_reviews(pd.DataFrame(records(0, 1_000)))
        spooled = [status for status in descriptors().values() if status.st_ino not in before]
    assert len(spooled) >= 2
    assert {(status.st_nlink, stat.S_IMODE(status.st_mode)) for status in spooled} == {(0, 0o600)}


@pytest.mark.parametrize("form", ["array", "lines"])
def test_a_full_disk_is_explained(tmp_path, hold_little, form):
    (path := tmp_path / "a").write_bytes(FORMS[form](records(0, 1_000)))
    hold_little(7)
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, usual[1]))
    try:
        with pytest.raises(InputError, match=r"temporary files.*TMPDIR"):
            read_reviews(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
