import re
import subprocess
import sys
from itertools import accumulate, pairwise

import numpy as np
import onnxruntime
import platformdirs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oprank.mining.review.tagger import TAGGER_VERSION, Tagger, base, layout, prepare_tagger
from oprank.mining.review.tagger.network import build_model
from oprank.mining.review.tagger.prepare import WEIGHTS_FILE
from oprank.mining.review.tagger.tagger import plan_windows
from oprank.mining.review.tagger.weights import apply_difference, save_difference
from oprank.mining.review.tagger.words import MAX_PIECES_PER_WORD
from oprank.records.errors import OprankError

quick = settings(max_examples=40, deadline=None, derandomize=True)
fragments = st.sampled_from(
    [
        *("the screen", "battery life", "co-op mode", "3.5mm jack", "is great", "isn't good"),
        *(
            "awful",
            "I love",
            "but",
            "and",
            ",",
            "!",
            "👍🏽",
            "cafe\u0301",
            "\u200b",
            "\ud83d",
            "很好",
        ),
    ]
)
sentences = st.lists(fragments | st.text(max_size=6), max_size=50).map(" ".join)


@pytest.fixture(scope="module")
def model():
    return prepare_tagger(print)


@pytest.fixture(scope="module")
def tagger(model):
    return Tagger(model)


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda _: tmp_path / "cache")
    return tmp_path / "cache"


def base_file(name):
    return base._download(name)


@quick
@given(sentences)
def test_spans_are_whole_words_in_order_and_targets_never_overlap(tagger, sentence):
    [opinions] = tagger.tag([sentence])
    inside_words = {m.start() for m in re.finditer(r"(?<=[a-z0-9])[a-z0-9]", sentence)}
    for opinion in opinions:
        spans = [span for span in (opinion.target, *opinion.opinion_words) if span]
        assert spans
        assert 0 < opinion.confidence < 1
        for start, end in spans:
            assert 0 <= start < end <= len(sentence)
            assert sentence[start:end] == sentence[start:end].strip()
            assert inside_words.isdisjoint((start, end))
    assert opinions == sorted(opinions, key=lambda opinion: opinion.start)
    targets = [opinion.target for opinion in opinions if opinion.target]
    assert all(first[1] <= second[0] for first, second in pairwise(targets))


@settings(quick, max_examples=15)
@given(st.lists(sentences, max_size=4))
def test_a_result_does_not_depend_on_its_batch(tagger, batch):
    alone = [tagger.tag([sentence])[0] for sentence in reversed(batch)]
    assert tagger.tag(batch) == alone[::-1]


@quick
@given(st.lists(st.integers(1, MAX_PIECES_PER_WORD), max_size=300))
def test_windows_fit_the_model_and_answer_for_each_word_once(lengths):
    offsets = [0, *accumulate(lengths)]
    words = list(range(len(lengths)))
    windows = list(plan_windows(offsets))
    assert [word for own, _ in windows for word in words[own]] == words
    for own, seen in windows:
        assert seen.start <= own.start < own.stop <= seen.stop
        assert sum(lengths[seen]) <= layout.WINDOW


def test_our_int8_graph_computes_what_the_published_model_does():
    original = base.fetch_base_model()
    first_columns = {
        "head.weight": np.eye(layout.WIDTH, layout.OUTPUTS, dtype=np.float32),
        "head.bias": np.zeros(layout.OUTPUTS, np.float32),
    }
    shipped = apply_difference(WEIGHTS_FILE, original.tensors)
    ours = build_model(shipped | original.tensors | first_columns, "").SerializeToString()
    pieces = np.array([[101, 1996, 3898, 2003, 2307, 2021, 11737, 1012, 102]])
    [found] = onnxruntime.InferenceSession(ours).run(["outputs"], {"pieces": pieces})
    [expected] = onnxruntime.InferenceSession(base_file("onnx/model.onnx")).run(
        None,
        {
            "input_ids": pieces,
            "attention_mask": np.ones_like(pieces),
            "token_type_ids": np.zeros_like(pieces),
        },
    )
    assert np.corrcoef(found.ravel(), expected[..., : layout.OUTPUTS].ravel())[0, 1] > 0.97


def test_a_stored_difference_restores_the_trained_weights(tmp_path):
    rng = np.random.default_rng(0)
    original = {name: rng.standard_normal((40, 30), np.float32) for name in ("frozen", "matrix")}
    trained = {
        "matrix": original["matrix"] + rng.standard_normal((40, 30), np.float32) / 100,
        "head": rng.standard_normal((30, 3), np.float32),
    }
    save_difference(tmp_path / "weights.npz", trained, original)
    restored = apply_difference(tmp_path / "weights.npz", original)
    np.testing.assert_array_equal(restored["frozen"], original["frozen"])
    np.testing.assert_array_equal(restored["head"], trained["head"])
    np.testing.assert_allclose(restored["matrix"], trained["matrix"], atol=0.0014)


def test_the_shipped_weights_stay_under_ten_megabytes():
    assert WEIGHTS_FILE.stat().st_size < 10_000_000


def test_a_folder_builds_the_same_tagger_and_only_once(model, cache, tmp_path, monkeypatch):
    folder = tmp_path / "base"
    (folder / "onnx").mkdir(parents=True)
    for name in ("onnx/model.onnx", "tokenizer.json"):
        (folder / name).symlink_to(base_file(name))
    monkeypatch.setenv("OPRANK_BASE_MODEL", str(folder))
    notices = []
    built = prepare_tagger(notices.append)
    assert built == cache / f"tagger-{TAGGER_VERSION}.onnx"
    assert built.read_bytes() == model.read_bytes()

    monkeypatch.setenv("OPRANK_BASE_MODEL", str(tmp_path / "gone"))
    assert prepare_tagger(notices.append) == built
    assert len(notices) == 1


def test_another_model_is_refused(cache, tmp_path, monkeypatch):
    (tmp_path / "onnx").mkdir()
    (tmp_path / "onnx" / "model.onnx").write_bytes(b"some other model")
    monkeypatch.setenv("OPRANK_BASE_MODEL", str(tmp_path))
    with pytest.raises(OprankError, match="not the file that the tagger was trained on"):
        prepare_tagger(print)
    assert not list(cache.glob("*.onnx"))


def test_a_missing_folder_is_explained(cache, tmp_path, monkeypatch):
    monkeypatch.setenv("OPRANK_BASE_MODEL", str(tmp_path / "nowhere"))
    with pytest.raises(OprankError, match=r"Cannot read .*nowhere.*OPRANK_BASE_MODEL"):
        prepare_tagger(print)


def test_being_offline_is_explained(cache, tmp_path, monkeypatch):
    monkeypatch.delenv("OPRANK_BASE_MODEL", raising=False)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    with pytest.raises(OprankError, match=r"Cannot download .*OPRANK_BASE_MODEL"):
        prepare_tagger(print)


def test_a_time_out_of_years_still_downloads(monkeypatch, tmp_path):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_ETAG_TIMEOUT", 2_000_000_000)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    assert base_file("tokenizer.json").is_relative_to(tmp_path)


def test_an_unusable_cache_folder_is_explained(cache):
    cache.write_text("a file where the folder should be")
    with pytest.raises(OprankError, match="Cannot write the tagger"):
        prepare_tagger(print)


def test_a_damaged_model_file_is_explained(tmp_path):
    (tmp_path / "tagger.onnx").write_bytes(b"cut short")
    with pytest.raises(OprankError, match="delete that file"):
        Tagger(tmp_path / "tagger.onnx")


def test_importing_the_package_loads_no_model_library():
    code = "import sys, oprank.mining.review.tagger; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"onnx", "onnxruntime", "huggingface_hub", "torch"}.isdisjoint(loaded)
