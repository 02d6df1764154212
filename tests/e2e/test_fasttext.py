"""--language-id and --classifier, against the fastText module and datatrove."""

import gzip
import json
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from datatrove.data import Document
from datatrove.pipeline.filters import FastTextClassifierFilter, LanguageFilter

from reference import classifiers, hplt
from reference.classifiers import FastText
from support import DATA, ONE_JSONL, ROOT, exported_texts, needs_data, prose, run, status_of, write_records
from texts import awkward

SENTENCES = {
    "en": "The weather was fine, so we walked along the river and talked about the books that we had read.",
    "de": "Das Wetter war schön, also gingen wir am Fluss entlang und sprachen über die Bücher, die wir kannten.",
    "fr": "Il faisait beau, alors nous avons marché le long de la rivière en parlant des livres que nous avions lus.",
    "ru": "Погода была хорошая, поэтому мы гуляли вдоль реки и говорили о книгах, которые прочитали.",
    "zh": "天气很好， 所以我们 沿着河边 散步， 谈论 我们读过的 书。",
}
CODES = {"en": "eng_Latn", "de": "deu_Latn", "fr": "fra_Latn", "ru": "rus_Cyrl", "zh": "cmn_Hani"}
ODD_TEXTS = [
    *["", " ", "\n", "a", "</s>", "le </s> the the", "</s>x the", "der __label__en __label__eng_Latn __label__ die"],
    *["a\0b\vc\fd\re\tf", "x" * 23, "x" * 24, "y" * 25 + " " + "z" * 25, "é" * 3000, " " * 700 + "und " * 700],
    *["a " * 400 + "</s> " + "und " * 400, *("a" * size + " b" for size in range(58, 70))],
]


def mixtures(count, seed):
    """Texts of one or two languages, whose scores are spread from 0 to 1."""
    draw = random.Random(seed)
    texts = []
    for _ in range(count):
        words = [word for text in draw.choices(list(SENTENCES.values()), k=2) for word in text.split()]
        texts.append("".join(word + draw.choice("   \n") for word in draw.choices(words, k=draw.randint(1, 30))))
    return texts


def examples(labels=1):
    """Unequal numbers of each language, so that a Huffman tree has a shape. Each is cut into `labels` labels."""
    draw = random.Random(0)
    found = [
        (CODES[code] + (f"{number % labels}" if labels > 1 else ""), " ".join(draw.choices(text.split(), k=6)))
        for place, (code, text) in enumerate(SENTENCES.items())
        for number in range(60 * (1 + place // 2))
    ]
    draw.shuffle(found)
    return found


@pytest.fixture(scope="session")
def lid():
    try:
        return classifiers.lid_176()
    except OSError as error:
        return pytest.skip(str(error))


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    """With labels like GlotLID's."""
    options = "-dim 8 -minn 2 -maxn 5 -wordNgrams 2 -bucket 5000 -epoch 20 -lr 1"
    return classifiers.train(tmp_path_factory.mktemp("fasttext") / "small", examples(), options)


def our_scores(model, texts, folder, mode="scores"):
    (path := folder / "texts.jsonl").write_text("".join(json.dumps(text) + "\n" for text in texts))
    printed = subprocess.check_output([ROOT / "build" / "tests" / "classify-probe", mode, path, model])
    labels, *scores = map(json.loads, printed.splitlines())
    return labels, np.array(scores)


def differences(model, texts, folder, mode="scores"):
    labels, ours = our_scores(model, texts, folder, mode)
    oracle = FastText(model)
    assert labels == [label.removeprefix("__label__") for label in oracle.labels]
    theirs = np.array([[scores.get(label, 0) for label in labels] for scores in map(oracle.scores, texts)])
    assert theirs.max(axis=1).std() > 0.02, "the model is too blunt to show a mistake"
    return np.abs(ours - theirs)


def web_texts():
    return [
        record["text"] for path in sorted((DATA / "web").rglob("*.jsonl.zst")) for record in hplt.read_records(path)
    ]


def kept_by(out, texts, *flags):
    run(write_records(out.with_suffix(".jsonl"), texts), out, *ONE_JSONL, "--set", "text.keep_empty=true", *flags)
    return exported_texts(out)


def dropped_as(out, reason):
    return sum(stage["counts"].get(f"dropped_{reason}", 0) for stage in status_of(out)["stages"])


def datatrove_languages(model, languages, threshold=0.65):
    oracle = LanguageFilter(languages, threshold)
    oracle.model._model = FastText(model)
    return lambda text: oracle.filter(Document(text, "0"))


def datatrove_classifier(model, **options):
    oracle = FastTextClassifierFilter("", **options)
    oracle._model = FastText(model)
    return lambda text: oracle.filter(Document(text, "0"))


@pytest.fixture(autouse=True)
def without_downloads(monkeypatch):
    """datatrove gets its models from us, so it need not have the packages that it loads them with."""
    monkeypatch.setattr(LanguageFilter, "_requires_dependencies", [])
    monkeypatch.setattr(FastTextClassifierFilter, "_requires_dependencies", [])


def test_lid_176_scores_as_fasttext_does(lid, tmp_path):
    assert differences(lid, [*ODD_TEXTS, *mixtures(300, 0), *awkward(300, 0)], tmp_path).max() < 1e-4


@needs_data
@pytest.mark.parametrize("step", [10, pytest.param(1, marks=pytest.mark.slow)])
def test_lid_176_scores_real_pages_as_fasttext_does(lid, tmp_path, step):
    assert differences(lid, web_texts()[::step], tmp_path).max() < 1e-4


SUBWORDS = "-minn 2 -maxn 4 -bucket 700"
MODELS = {
    "words only": ("-dim 16", None),
    "word trigrams": ("-dim 37 -wordNgrams 3 -bucket 997", None),
    "single characters": ("-dim 5 -minn 1 -maxn 1 -bucket 700", None),
    "long n-grams": ("-dim 32 -minn 0 -maxn 9 -wordNgrams 2 -bucket 9000 -loss hs", None),
    "no end token": ("-dim 8 -minCount 541 -minn 3 -maxn 3 -bucket 700", None),
    "quantized": (f"-dim 7 {SUBWORDS} -loss hs", "-dsub 2"),
    "pruned with norms": (f"-dim 8 {SUBWORDS} -wordNgrams 2", "-cutoff 300 -qnorm -dsub 3"),
    "quantized output": (f"-dim 8 {SUBWORDS} -epoch 150 -lr 1", "-qout -qnorm -dsub 4"),
    "one versus all": (f"-dim 8 {SUBWORDS} -loss ova", None),
    "negative sampling": (f"-dim 8 {SUBWORDS} -loss ns -neg 2", None),
}


@pytest.mark.parametrize("kind", MODELS)
def test_a_trained_model_scores_as_fasttext_does(kind, tmp_path):
    options, quantizing = MODELS[kind]
    # Only a matrix of 256 rows can be quantized.
    lines = examples(labels=60 if kind == "quantized output" else 1)
    model = classifiers.train(tmp_path / "model", lines, f"-epoch 20 -lr 0.5 {options}", quantizing)
    texts = [*ODD_TEXTS, *mixtures(150, 1), *awkward(50, 1)]
    for mode in ["scores", "unexpanded-scores"] if quantizing else ["scores"]:
        found = differences(model, texts, tmp_path, mode)
        if kind in ("one versus all", "negative sampling"):
            # Their sigmoid has steps, and rounding decides for a value at the very edge of one.
            assert (found >= 1e-4).sum() <= 1
            assert found.max() < 0.008
        else:
            assert found.max() < 1e-4


def test_version_11_has_no_character_ngrams(small, tmp_path):
    data = small.read_bytes()
    (old := tmp_path / "old.bin").write_bytes(data[:4] + b"\x0b" + data[5:])
    assert differences(old, mixtures(50, 2), tmp_path).max() < 1e-4


def test_a_score_depends_on_neither_earlier_texts_nor_the_instruction_set(small, tmp_path, monkeypatch):
    texts = mixtures(100, 3)
    _, alone = our_scores(small, texts, tmp_path)
    more_words_than_the_cache_holds = " ".join(map(str, range(200_000)))
    _, later = our_scores(small, [*texts[::-1], more_words_than_the_cache_holds, *texts], tmp_path)
    assert (later[-100:] == alone).all()
    monkeypatch.setenv("CORPUSMILL_SIMD", "portable")
    assert (our_scores(small, texts, tmp_path)[1] == alone).all()


@pytest.mark.parametrize(
    ("flags", "languages", "threshold"),
    [
        (["--keep-language", "en"], ["en"], 0.65),
        (["--keep-language", "de, __label__fr", "--language-score", "0.3"], ["de", "fr"], 0.3),
        (["--language", "rus_Cyrl"], ["ru"], 0.65),
    ],
)
def test_languages_are_kept_as_datatrove_keeps_them(lid, out, flags, languages, threshold):
    texts = mixtures(400, 4)
    expected = list(filter(datatrove_languages(lid, languages, threshold), texts))
    assert 20 < len(expected) < 380
    assert kept_by(out, texts, "--language-id", lid, "--threads", 2, *flags) == expected
    assert dropped_as(out, "language") == len(texts) - len(expected)


@needs_data
def test_real_pages_are_kept_as_datatrove_keeps_them(lid, out):
    texts = web_texts()[1::10]
    expected = list(filter(datatrove_languages(lid, ["en", "nn", "th"]), texts))
    assert kept_by(out, texts, "--language-id", lid, "--keep-language", "en,nn,th") == expected


@pytest.mark.parametrize(("flags", "threshold"), [([], 0.2), (["--language-score", "0.9"], 0.9)])
def test_with_a_config_the_best_label_must_be_wanted(small, out, flags, threshold):
    config = {"dup_line_frac": 0, "top_n_grams": [], "dup_n_grams": [], "line_punct_thr": 0, "new_line_ratio": 1}
    config |= {
        "min_avg_word_length": 0,
        "max_avg_word_length": 0,
        "max_non_alpha_words_ratio": 0,
        "stopwords": ["a", "b"],
    }
    (path := out.with_name("deu_Latn.yml")).write_text(json.dumps(config | {"language_score": 0.2}))
    texts, oracle = mixtures(400, 5), FastText(small)
    scores = {text: oracle.scores(text) for text in texts}
    expected = [text for text in texts if threshold <= scores[text]["deu_Latn"] == max(scores[text].values())]
    assert any(0.2 < own["deu_Latn"] < max(own.values()) for own in scores.values())
    flags = [*flags, "--language", "deu_Latn", "--set", f"filter.config={path}"]
    assert kept_by(out, texts, "--language-id", small, *flags) == expected


def test_each_of_many_languages_keeps_its_own(small, tmp_path, out):
    for code in ("deu_Latn", "fr"):
        write_records(tmp_path / "in" / code / "1.jsonl", SENTENCES.values())
    run(tmp_path / "in", out, *ONE_JSONL, "--language", "all", "--language-id", small)
    assert exported_texts(out / "deu_Latn") == [SENTENCES["de"]]
    assert exported_texts(out / "fr") == [SENTENCES["fr"]]


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("--keep-label eng_Latn,cmn_Hani", {"keep_labels": [("eng_Latn", 0.5), ("cmn_Hani", 0.5)]}),
        ("--drop-label fra_Latn --classifier-score 0.1", {"remove_labels": ("fra_Latn", 0.1)}),
        (
            "--drop-label deu_Latn --set filter.classifier_newlines=space",
            {"remove_labels": ("deu_Latn", 0.5), "newline_replacement": " "},
        ),
    ],
)
def test_a_classifier_decides_as_datatroves_does(small, out, flags, options):
    texts = [*mixtures(400, 6), " \n\u3000", "\u3000Wetter\u00a0"]
    expected = list(filter(datatrove_classifier(small, **options), texts))
    assert 20 < len(expected) < 380
    assert kept_by(out, texts, "--classifier", small, *flags.split()) == expected
    assert dropped_as(out, "classifier") == len(texts) - len(expected)


def test_the_classifier_sees_what_the_language_filter_keeps(lid, small, out):
    texts = mixtures(300, 7)
    first = list(filter(datatrove_languages(lid, ["en", "de"]), texts))
    second = list(filter(datatrove_classifier(small, remove_labels=("eng_Latn", 0.5)), first))
    flags = ["--language-id", lid, "--keep-language", "en,de", "--classifier", small, "--drop-label", "eng_Latn"]
    assert kept_by(out, texts, *flags) == second
    assert (dropped_as(out, "language"), dropped_as(out, "classifier")) == (300 - len(first), len(first) - len(second))


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--language-id {small} --keep-language en", "has no label `en`. Did you mean eng_Latn?"),
        ("--language-id {small} --keep-language fra_Latn,eng", "has no label `eng`. Did you mean eng_Latn?"),
        ("--language-id {small} --keep-language zho_Hans", "Did you mean cmn_Hani?"),
        ("--language-id {small} --language zho_Hans", "Did you mean cmn_Hani?"),
        ("--language-id {lid} --keep-language eng_Latn", "Did you mean en? It has 176 labels, such as en, ru"),
        ("--language-id {lid} --keep-language DE", "Did you mean de?"),
        # Tosk Albanian by the standard, but Alemannic to Wikipedia and so to this model.
        ("--language-id {lid} --language als_Latn", "Did you mean sq or als?"),
        ("--language-id {small}", "Add --keep-language"),
        ("--keep-language en", "Add --language-id"),
        ("--classifier {small}", "needs --keep-label or --drop-label"),
        ("--drop-label spam", "Add --classifier"),
        ("--classifier {small} --keep-label hq", "has no label `hq`. It has 5 labels: "),
        ("--classifier {small} --keep-label eng_Latn --drop-label deu_Latn", "cannot be used together"),
    ],
)
def test_flags_that_cannot_work_are_refused_before_anything_starts(lid, small, corpus, out, flags, message):
    assert message in run(corpus, out, *ONE_JSONL, *flags.format(lid=lid, small=small).split(), status=2).stderr
    assert not list(out.glob("logs/*"))


def test_a_file_that_is_no_classifier_is_refused_by_name(small, corpus, tmp_path, out):
    (words := tmp_path / "words.txt").write_text("\n".join(prose(30)))
    options = ["-input", words, "-output", tmp_path / "vectors", "-dim", "4", "-bucket", "99", "-thread", "1"]
    subprocess.run([Path(sys.prefix) / "bin" / "fasttext", "skipgram", *options], check=True, capture_output=True)
    whole = small.read_bytes()
    files = {
        "is a Git LFS pointer": b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 1687094687\n",
        "is a web page": b"\n<!DOCTYPE html><title>Not found</title>",
        "is empty": b"",
        "is compressed": gzip.compress(whole),
        "is not a fastText model": words.read_bytes(),
        "is a fastText model of word vectors": (tmp_path / "vectors.bin").read_bytes(),
        "is a list of word vectors": (tmp_path / "vectors.vec").read_bytes(),
        "is cut short: the fastText model ends in its input matrix": whole[: len(whole) // 2],
        "is a damaged fastText model": whole + whole,
    }
    for message, data in files.items():
        (model := tmp_path / "model.bin").write_bytes(data)
        result = run(corpus, out, *ONE_JSONL, "--language-id", model, "--keep-language", "en", status=2)
        assert f"{model} {message}" in result.stderr
