"""Our ids and decoded text against those of Hugging Face and SentencePiece, for each family of tokenizers."""

import json
import random
import subprocess

import pytest
import sentencepiece
from tokenizers import AddedToken, Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, trainers

from reference import hplt, hub
from reference.formats import IndexedDataset
from support import CORPUS_TEXTS, DATA, ROOT, hub_file, needs_data, prose, run, write_records
from texts import EVERY_CODE_POINT, across_boundaries, awkward

LESSONS = prose(200) + awkward(2000, 0, longest=12)


def current_t5():
    """As transformers converts it today."""
    tokenizer = Tokenizer.from_file(str(hub_file("t5-small")))
    steps = [tokenizer.normalizer, normalizers.Strip(left=False), normalizers.Replace(Regex(" {2,}"), "▁")]
    tokenizer.normalizer = normalizers.Sequence(steps)
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme="first")
    return tokenizer


def with_added_tokens(tokenizer):
    tokens = [AddedToken("<new>", lstrip=True, rstrip=True, normalized=False), AddedToken("The", single_word=True)]
    tokenizer.add_tokens([*tokens, AddedToken("\t\t", lstrip=True, rstrip=True, normalized=False)])
    return tokenizer


def assorted():
    """The remaining steps and options, which no fast path knows."""
    tokenizer = Tokenizer(models.BPE(unk_token="<unk>"))
    tokenizer.normalizer = normalizers.Sequence(
        [normalizers.NFKD(), normalizers.StripAccents(), normalizers.Lowercase()]
    )
    splits = [
        pre_tokenizers.Digits(),
        pre_tokenizers.Punctuation("merged_with_previous"),
        pre_tokenizers.WhitespaceSplit(),
    ]
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([*splits, pre_tokenizers.Split("a", "contiguous", invert=True)])
    tokenizer.decoder = decoders.BPEDecoder()
    options = {"continuing_subword_prefix": "##", "end_of_word_suffix": "</w>", "limit_alphabet": 200}
    tokenizer.train_from_iterator(
        LESSONS, trainers.BpeTrainer(special_tokens=["<unk>"], show_progress=False, **options)
    )
    return tokenizer


def with_steps(model, steps, normalizer=None):
    tokenizer = Tokenizer(model)
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(steps)
    if normalizer:
        tokenizer.normalizer = normalizer
    trainer = model.get_trainer()
    trainer.vocab_size, trainer.special_tokens, trainer.show_progress = 8000, ["<unk>"], False
    tokenizer.train_from_iterator(LESSONS, trainer)
    return tokenizer


def falcon():
    """It goes on splitting after the bytes have been spelled, and lacks most bytes."""
    steps = [pre_tokenizers.Punctuation("contiguous"), pre_tokenizers.ByteLevel(add_prefix_space=False)]
    return with_steps(
        models.BPE(), [*steps, pre_tokenizers.Digits(), pre_tokenizers.Split(Regex("[0-9]{3}"), "isolated")]
    )


def rare_splits():
    steps = [pre_tokenizers.CharDelimiterSplit("\n"), pre_tokenizers.UnicodeScripts(), pre_tokenizers.FixedLength(7)]
    return with_steps(
        models.WordLevel(unk_token="<unk>"),
        steps,
        normalizers.Sequence([normalizers.Nmt(), normalizers.NFKC(), normalizers.NFD()]),
    )


FAMILIES = {name: lambda name=name: Tokenizer.from_file(str(hub_file(name))) for name in hub.NAMES} | {
    "llama2": lambda: hub.llama2(LESSONS, legacy=False),
    "llama2-legacy": lambda: hub.llama2(LESSONS, legacy=True),
    "llama3": lambda: hub.byte_level(LESSONS, hub.LLAMA3_PATTERN, ignore_merges=True),
    "qwen": lambda: with_added_tokens(hub.byte_level(LESSONS, hub.LLAMA3_PATTERN.replace("{1,3}", ""), nfc=True)),
    "other-pattern": lambda: hub.byte_level(LESSONS, r"\p{Lu}?\p{Ll}*|\s+"),
    "llama2-added": lambda: with_added_tokens(hub.llama2(LESSONS, legacy=True)),
    "t5-current": current_t5,
    "assorted": assorted,
    "falcon": falcon,
    "rare-splits": rare_splits,
    "whitespace": lambda: with_steps(models.WordLevel(unk_token="<unk>"), [pre_tokenizers.Whitespace()]),
    "spelled-first": lambda: with_steps(models.BPE(), [pre_tokenizers.Split("Ġ", "removed")], normalizers.ByteLevel()),
    "lacks-bytes": lambda: with_steps(models.BPE(unk_token="<unk>"), [pre_tokenizers.ByteLevel()]),
}


def probe(mode, tokenizer, items, folder):
    (lines := folder / "items.jsonl").write_text("".join(json.dumps(item) + "\n" for item in items))
    output = subprocess.check_output([ROOT / "build" / "tests" / "tokenizer-probe", mode, tokenizer, lines])
    return map(json.loads, output.splitlines())


def assert_equal(items, ours, theirs):
    for item, mine, expected in zip(items, ours, theirs, strict=True):
        assert mine == expected, ascii(item)[:400]


def load(family, folder):
    """The hub's own file where there is one, since old spellings are part of the test."""
    path = hub_file(family) if family in hub.NAMES else folder / "tokenizer.json"
    if family not in hub.NAMES:
        FAMILIES[family]().save(str(path))
    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.encode_special_tokens = True
    return path, tokenizer


def ids_of(tokenizer, texts):
    for start in range(0, len(texts), 2000):
        batch = tokenizer.encode_batch_fast(texts[start : start + 2000], add_special_tokens=False)
        yield from (encoding.ids for encoding in batch)


def real_texts(everything):
    paths = [DATA / "udhr.jsonl.zst", *sorted(DATA.glob("corpus/*/*"))]
    texts = [record["text"] for path in paths for record in hplt.read_records(path)]
    return texts if everything else [text[:1500] for text in texts[:388] + texts[388::150]]


def random_ids(size):
    draw = random.Random(0)
    return [[draw.randrange(draw.choice([300, size])) for _ in range(draw.randrange(12))] for _ in range(1500)]


@pytest.mark.parametrize("family", FAMILIES)
def test_awkward_text_encodes_and_any_ids_decode_alike(family, tmp_path):
    path, tokenizer = load(family, tmp_path)
    texts = ["", *awkward(1500, 1), *awkward(3000, 2, longest=5), *across_boundaries()]
    expected = list(ids_of(tokenizer, texts))
    for mode in ("ids", "plain-ids"):
        assert_equal(texts, probe(mode, path, texts, tmp_path), expected)
    tokenizer.encode_special_tokens = False
    assert_equal(texts[:2500], probe("special-ids", path, texts[:2500], tmp_path), ids_of(tokenizer, texts[:2500]))
    lists = expected[:300] + random_ids(tokenizer.get_vocab_size())
    assert_equal(lists, probe("decode", path, lists, tmp_path), tokenizer.decode_batch(lists))


@pytest.mark.parametrize(
    "family", ["bert-base-uncased", "xlm-roberta-base", "qwen", "assorted", "rare-splits", "whitespace"]
)
def test_every_code_point_encodes_alike(family, tmp_path):
    path, tokenizer = load(family, tmp_path)
    assert_equal(EVERY_CODE_POINT, probe("ids", path, EVERY_CODE_POINT, tmp_path), ids_of(tokenizer, EVERY_CODE_POINT))


def test_no_component_of_hugging_face_is_left_untested(tmp_path):
    definitions = "".join(load(family, tmp_path)[1].to_str() for family in FAMILIES)
    for module, base in ((normalizers, "Normalizer"), (pre_tokenizers, "PreTokenizer"), (models, "Model")):
        names = {kind.__name__ for kind in getattr(module, base).__subclasses__()}
        assert len(names) > 3
        assert [name for name in names if f'"type":"{name}"' not in definitions] == []


@pytest.mark.parametrize("family", [*hub.NAMES, "llama2", "llama3", "qwen", "falcon", "whitespace"])
def test_the_usual_families_take_a_fast_path(family, corpus, out, tmp_path):
    planned = run(corpus, out, "--recipe", "megatron", "--tokenizer", load(family, tmp_path)[0], "--dry-run")
    assert "slow path" not in planned.stderr


@pytest.mark.parametrize(
    ("pattern", "reason"),
    [(r"(?<=\s)\S+|\s", "a rare construct, at (?<="), (r"[^.]+|\.", "may join words across a blank")],
)
def test_a_run_on_the_slow_path_says_why(pattern, reason, corpus, out, tmp_path):
    (tokenizer := hub.byte_level(LESSONS, pattern)).save(str(path := tmp_path / "tokenizer.json"))
    printed = run(corpus, out, "--recipe", "megatron", "--tokenizer", path).stderr
    assert printed.count("slow path") == 1
    assert reason in printed
    assert reason in (out / "logs" / "tokenize-00000.log").read_text()
    dataset = IndexedDataset(out / "corpus_text_document")
    assert [dataset[index] for index in range(len(dataset))] == list(ids_of(tokenizer, CORPUS_TEXTS))


def test_a_model_without_an_unknown_token_fails_only_on_unknown_text(out, tmp_path):
    for model in (models.Unigram([("a", -1.0), ("b", -1.0)], None), models.WordLevel({"ab": 0}, "<unk>")):
        (tokenizer := Tokenizer(model)).pre_tokenizer = pre_tokenizers.WhitespaceSplit()
        tokenizer.save(str(path := tmp_path / "tokenizer.json"))
        assert list(probe("ids", path, ["ab ab"], tmp_path)) == list(ids_of(tokenizer, ["ab ab"]))
        source = write_records(tmp_path / "text.jsonl", ["ab c"])
        assert 'no token for "c"' in run(source, out, "--recipe", "megatron", "--tokenizer", path, status=1).stderr


AMOUNTS = pytest.mark.parametrize(
    "everything", [False, pytest.param(True, marks=pytest.mark.slow)], ids=["some", "all"]
)


@needs_data
@AMOUNTS
@pytest.mark.parametrize("family", hub.NAMES)
def test_real_text_encodes_alike(family, everything, tmp_path):
    path, tokenizer = load(family, tmp_path)
    texts = real_texts(everything)
    assert_equal(texts, probe("ids", path, texts, tmp_path), ids_of(tokenizer, texts))


def assert_like_sentencepiece(path, texts, folder):
    processor = sentencepiece.SentencePieceProcessor(model_file=str(path))
    batches = (processor.encode(texts[start : start + 2000]) for start in range(0, len(texts), 2000))
    assert_equal(texts, probe("ids", path, texts, folder), (ids for batch in batches for ids in batch))
    lists = [ids for ids in random_ids(processor.vocab_size()) if ids]
    assert_equal(lists, probe("decode", path, lists, folder), processor.decode(lists))


@needs_data
@AMOUNTS
def test_llama_2s_model_encodes_like_sentencepiece(everything, tmp_path):
    texts = ["", *real_texts(everything), *awkward(3000, 3), *across_boundaries(), *EVERY_CODE_POINT]
    assert_like_sentencepiece(DATA / "llama2-tokenizer.model", texts, tmp_path)


@pytest.mark.parametrize(
    "options",
    [
        {"model_type": "unigram"},
        {"model_type": "bpe", "byte_fallback": True},
        {"user_defined_symbols": "<new>"},
        *(
            {"model_type": "bpe", "byte_fallback": True, "user_defined_symbols": "<new>,▁▁,##,7", **rule}
            for rule in ({}, {"normalization_rule_name": "identity", "remove_extra_whitespaces": False})
        ),
    ],
)
def test_other_models_encode_like_sentencepiece(options, tmp_path):
    with (path := tmp_path / "spiece.model").open("wb") as file:
        sizes = {"vocab_size": 4000, "hard_vocab_limit": False, "character_coverage": 0.98, "minloglevel": 2}
        sentencepiece.SentencePieceTrainer.train(sentence_iterator=iter(LESSONS), model_writer=file, **sizes, **options)
    assert_like_sentencepiece(path, awkward(2000, 4), tmp_path)
