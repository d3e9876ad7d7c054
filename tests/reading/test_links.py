import pytest

from oprank import InputError
from oprank.reading.links import read_links, read_seeds

PAIRS = [("ana", "ben"), ("ana", "cy")]


def read(tmp_path, kind, content):
    path = tmp_path / "links"
    path.write_text(content)
    [reading] = read_links(path, kind)
    assert len(reading.items) + reading.duplicates + len(reading.skipped) == reading.records
    return reading


@pytest.mark.parametrize(
    "content",
    [
        "user,friend\nana,ben\nben,ana\nana,cy\n",
        "Friend;User\nben;ana\n\ncy;ana\n",
        "ana,ben\nana,cy\n",
        "# an edge list\nana ben\nana cy\n",
        'user_id,name,friends\nana,Ana,"ben, cy"\n',
        '{"user_id": "ana", "friends": ["ben", "cy"]}\n{"user_id": "dee", "friends": []}\n',
        '{"ana": ["ben", "cy"]}',
    ],
)
def test_friends(tmp_path, content):
    assert read(tmp_path, "friends", content).items == PAIRS


def test_a_list_of_interests(tmp_path):
    reading = read(tmp_path, "interests", "user,interests\nana,tea;hiking\n")
    assert reading.items == [("ana", "tea"), ("ana", "hiking")]


def test_a_thesaurus_under_a_title(tmp_path):
    content = "# Exported: 2024-01-01\n# By: ana\nfeature,hyponym\nsound,music\n"
    assert read(tmp_path, "thesaurus", content).items == [("sound", "music")]


def test_trust_is_a_share(tmp_path):
    reading = read(tmp_path, "trust", "user;author;image\nana;ben;0,8\nana;cy;50%\nana;dee;7\n")
    assert reading.items == [("ana", "ben", 0.8), ("ana", "cy", 0.5)]
    assert [(row.line, row.reason) for row in reading.skipped] == [(4, "image is not from 0 to 1")]


def test_seeds(tmp_path):
    path = tmp_path / "seeds.csv"
    path.write_text("word,sign\nFlimsy,Negative\nsturdy,1\ndull,-0.5\n")
    assert read_seeds(path) == {"flimsy": -1, "sturdy": 1, "dull": -1}
    path.write_text("word,sign\nflimsy,maybe\n")
    with pytest.raises(InputError, match="line 2"):
        read_seeds(path)
