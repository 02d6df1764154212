"""Where the start and end tokens come from, and what stands around each document."""

import json
import shutil

import pytest
import sentencepiece
from tokenizers import Tokenizer, processors

from reference.formats import IndexedDataset, read_packed_chunk
from support import corpusmill, counts_of, run, to_start, write_records

MEGATRON = ["--recipe", "megatron"]
ENDED = [*MEGATRON, "--append-eod"]
GUESS, START, STOP = 700, 701, 702


@pytest.fixture
def source(tmp_path):
    return write_records(tmp_path / "a.jsonl", ["one", "two"])


@pytest.fixture
def model(gpt, tmp_path):
    """Writes a model folder with these config files, and returns it."""

    def write(template=None, **configs):
        (folder := tmp_path / "model").mkdir(exist_ok=True)
        tokenizer = Tokenizer.from_file(str(gpt.path))
        tokenizer.add_special_tokens(["<|start|>", "<|stop|>"])
        assert tokenizer.token_to_id("<|stop|>") == STOP
        if template:
            tokenizer.post_processor = template
        tokenizer.save(str(folder / "tokenizer.json"))
        for name, config in configs.items():
            (folder / f"{name}.json").write_text(config if isinstance(config, str) else json.dumps(config))
        return folder

    return write


def last_id(out):
    return IndexedDataset(out / "corpus_text_document")[0][-1]


@pytest.mark.parametrize("file", ["", "tokenizer.json"])
@pytest.mark.parametrize(
    ("configs", "end", "words"),
    [
        ({}, GUESS, "<|endoftext|> (id 700), a guess"),
        (
            {"tokenizer_config": {"eos_token": {"content": "<|stop|>"}}, "generation_config": {"eos_token_id": START}},
            STOP,
            "<|stop|> (id 702), from tokenizer_config.json",
        ),
        (
            {"generation_config": {"eos_token_id": [STOP, GUESS]}, "config": {"eos_token_id": START}},
            STOP,
            "from generation_config.json, the first of its 2",
        ),
        ({"tokenizer_config": {"eos_token": None}, "config": {"eos_token_id": STOP}}, STOP, "from config.json"),
        ({"config": {"text_config": {"eos_token_id": STOP}}}, STOP, "from config.json"),
        ({"config": {"eos_token_id": 2}}, GUESS, "which is the ordinary token"),
        ({"config": {"eos_token_id": 50256}}, GUESS, "50256, which the tokenizer lacks"),
        (
            {"generation_config": "{", "config": {"eos_token_id": STOP}},
            STOP,
            "generation_config.json is not valid JSON",
        ),
    ],
)
def test_the_end_token_is_named_with_its_source(model, source, out, file, configs, end, words):
    assert words in run(source, out, *ENDED, "--tokenizer", model(**configs) / file).stderr
    assert last_id(out) == end


def test_the_end_token_is_stored_and_the_setting_wins(model, source, tmp_path, out):
    run(source, out, *ENDED, "--tokenizer", folder := model(generation_config={"eos_token_id": STOP}))
    assert json.loads((out / "tokenizer_config.json").read_text())["eos_token"] == "<|stop|>"
    chosen = run(source, tmp_path / "set", *ENDED, "--tokenizer", folder, "--set", "tokenizer.eos_token=<|start|>")
    assert "from tokenizer.eos_token" in chosen.stderr
    assert last_id(tmp_path / "set") == START
    run(source, tmp_path / "bare", *MEGATRON, "--tokenizer", folder)
    shutil.rmtree(folder)
    assert to_start(out) == {}
    for earlier in (out, tmp_path / "bare"):
        run(source, again := tmp_path / f"after-{earlier.name}", *ENDED, "--tokenizer", earlier / "tokenizer.json")
        assert last_id(again) == STOP


def test_a_run_is_stale_only_if_its_end_token_changes(model, source, tmp_path, out):
    path = model() / "tokenizer.json"
    run(source, out, *ENDED, "--tokenizer", path)
    run(source, unended := tmp_path / "unended", *MEGATRON, "--tokenizer", path)
    model(tokenizer_config={"eos_token": "<|endoftext|>", "bos_token": "<|start|>", "pad_token": "<|new|>"})
    assert to_start(out) == to_start(unended) == {}
    model(tokenizer_config={"eos_token": "<|stop|>"})
    assert (to_start(out), to_start(unended)) == ({"tokenize": 1, "merge": 1}, {})


def test_what_the_first_release_kept_stays_in_force(model, source, out):
    run(source, out, *ENDED, "--tokenizer", folder := model(tokenizer_config={"eos_token": "<|stop|>"}))
    shutil.rmtree(folder)
    kept = json.loads((path := out / ".corpusmill" / "given-tokenizer.json").read_text())
    del kept["tokenizer"]["framing"]
    path.write_text(json.dumps(kept))
    printed = corpusmill("resubmit", out).stderr
    assert "nothing to do" in printed
    assert "<|stop|> (id 702), from the run that kept" in printed


def test_a_sentencepiece_model_names_its_own_end_token(source, tmp_path, out):
    options = {"vocab_size": 11, "eos_piece": "<done>", "user_defined_symbols": "<eos>", "minloglevel": 2}
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(["one two"]), model_prefix=tmp_path / "own", model_type="bpe", **options
    )
    printed = run(source, out, *ENDED, "--tokenizer", tmp_path / "own.model").stderr
    assert "<done> (id 2), from the SentencePiece model" in printed
    assert last_id(out) == 2


SPECIALS = [("<|start|>", START), ("<|stop|>", STOP)]


@pytest.mark.parametrize(
    "template",
    [
        processors.Sequence([processors.ByteLevel(), processors.TemplateProcessing("<|start|> $A", None, SPECIALS)]),
        processors.RobertaProcessing(SPECIALS[1], SPECIALS[0]),
    ],
)
def test_add_bos_gives_what_megatrons_tokenizer_gives(model, tmp_path, out, template):
    from transformers import AutoTokenizer

    folder = model(template, tokenizer_config={"tokenizer_class": "PreTrainedTokenizerFast", "eos_token": "<|stop|>"})
    documents = ["one", ["two", "", "three"], "", "four"]
    source = write_records(tmp_path / "a.jsonl", [{"text": text} for text in documents])
    # This is the whole of Megatron's `text_to_ids`, which preprocess_data.py calls for each sentence.
    theirs = AutoTokenizer.from_pretrained(folder)
    expected = [[theirs(part).input_ids for part in ([text] if isinstance(text, str) else text)] for text in documents]
    for sequences in expected:
        sequences[-1].append(STOP)
    printed = run(source, out, *ENDED, "--add-bos", "--tokenizer", folder, "--set", "text.keep_empty=true").stderr
    assert "the start token is <|start|> (id 701), from the tokenizer's template" in printed
    dataset = IndexedDataset(out / "corpus_text_document")
    assert list(dataset) == [ids for sequences in expected for ids in sequences]
    assert dataset.boundaries.tolist() == [0, 1, 4, 5, 6]
    corpusmill("resubmit", out, "--set", "text.keep_empty=false")
    assert counts_of(out, "tokenize")["dropped_empty"] == 1
    corpusmill("verify", out)


def test_add_bos_in_packed_chunks(model, gpt, source, out):
    flags = ["--recipe", "packed", "--add-bos", "--chunk-size", 20, "--write-remainder"]
    assert "no start token" in run(source, out, *flags, "--tokenizer", model(), status=2).stderr
    run(source, out, *flags, "--tokenizer", model(config={"bos_token_id": START, "eos_token_id": STOP}))
    ids = [START, *gpt("one"), STOP, START, *gpt("two"), STOP]
    assert list(read_packed_chunk(out / "train_parquet_0_0000000000.bin")) == ids + [START] * (20 - len(ids))


def test_packed_says_that_it_goes_without_an_end_token(bert, source, tmp_path, out):
    flags = ["--recipe", "packed", "--chunk-size", len(ids := bert("one") + bert("two")), "--tokenizer", bert.path]
    assert "warning: the tokenizer has no end-of-document token" in run(source, out, *flags).stderr
    assert list(read_packed_chunk(out / "train_parquet_0_0000000000.bin")) == ids
    quiet = run(source, out, *flags, "--no-eos").stderr
    assert "warning" not in quiet
    assert "nothing to do" in quiet
