"""tiktoken files, tekken.json, and vocab.json with merges.txt give the ids of their own libraries."""

import base64
import json
import shutil
from importlib.resources import files

import pytest
import sentencepiece
import tiktoken
import zstandard
from mistral_common.tokens.tokenizers.tekken import Tekkenizer
from tiktoken_ext import openai_public
from tokenizers import Tokenizer
from tokenizers.implementations import ByteLevelBPETokenizer

from reference import hplt
from reference.formats import IndexedDataset
from support import DATA, corpusmill, hub_file, needs_data, prose, run, to_start, write_records
from texts import awkward

EDGES = ["1234567 it's 'LL ſ'S", "blank end \n \n  ", "x\n\ny \n z  ", "<s></s><|endoftext|>[INST]", "e\u0301 a/\n/b"]
TEXTS = [text for text in [*prose(40), *awkward(200, 9), *EDGES] if text]
LLAMA3_PATTERN = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}|"
    r" ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)


def openai(name):
    """The pattern and special tokens of one of tiktoken's encodings, without downloading its ranks."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(openai_public, "load_tiktoken_bpe", lambda *_, **__: {})
        return getattr(openai_public, name)()


def by_tiktoken(path, pattern):
    ranks = {base64.b64decode(token): int(rank) for token, rank in map(bytes.split, path.read_bytes().splitlines())}
    return tiktoken.Encoding("test", pat_str=pattern, mergeable_ranks=ranks, special_tokens={}).encode_ordinary


def by_hugging_face(tokenizer):
    tokenizer.encode_special_tokens = True
    return lambda text: tokenizer.encode(text, add_special_tokens=False).ids


def by_transformers(folder):
    from transformers import AutoTokenizer

    return by_hugging_face(AutoTokenizer.from_pretrained(folder).backend_tokenizer)


def write_ranks(path, tokens, line_end="\n"):
    lines = [f"{base64.b64encode(token).decode()} {rank}{line_end}" for rank, token in enumerate(tokens) if token]
    path.write_bytes("".join(lines).encode())
    return path


def bytes_of(vocabulary):
    from transformers.convert_slow_tokenizer import bytes_to_unicode

    alphabet = {letter: byte for byte, letter in bytes_to_unicode().items()}
    return [bytes(map(alphabet.get, token)) for token in sorted(vocabulary, key=vocabulary.get)]


def check_ids(tokenizer, out, encode, end, *flags, texts=TEXTS):
    """Our ids, and those that Hugging Face gets from the run's copy, are the reference's."""
    source = write_records(out.with_suffix(".jsonl"), texts)
    result = run(source, out, "--recipe", "megatron", "--tokenizer", tokenizer, "--append-eod", *flags)
    encoders = [encode]
    if (out / "tokenizer.json").exists():
        encoders.append(by_hugging_face(Tokenizer.from_file(str(out / "tokenizer.json"))))
    dataset = IndexedDataset(out / "corpus_text_document")
    assert len(dataset) == len(texts)
    for number, text in enumerate(texts):
        # Hugging Face is too slow to check the copy on a whole corpus.
        for each in encoders if number < 400 else [encode]:
            assert dataset[number] == [*each(text), end], text[:200]
    return result.stderr


@pytest.fixture(scope="module")
def trained():
    tokenizer = ByteLevelBPETokenizer()
    tokenizer.train_from_iterator([*TEXTS, *EDGES * 9], vocab_size=1200, show_progress=False)
    return tokenizer


@pytest.fixture(scope="module")
def tokens(trained):
    """The bytes come in their order, as Mistral wants. The last tokens are ones that no merge makes."""
    learned = [token for token in bytes_of(trained.get_vocab()) if len(token) > 1]
    return list(dict.fromkeys([*(bytes([byte]) for byte in range(256)), *learned, b"\n \n  ", b"456", b" blank"]))


@pytest.mark.parametrize("name", ["r50k_base", "cl100k_base", "o200k_base", "with gaps"])
def test_an_unknown_tiktoken_file_is_split_by_the_users_pattern(tokens, tmp_path, out, name):
    pattern = r"^\w{2}+|\pL{1,3}+\xE9?|[\d ]+$|\S" if name == "with gaps" else openai(name)["pat_str"]
    path = write_ranks(tmp_path / "cl100k_base.tiktoken", tokens, "\r\n")
    flags = ["--set", f"tokenizer.tiktoken_pattern={pattern}", "--set", "tokenizer.eos_token=<|end|>"]
    flags += ["--set", 'tokenizer.tiktoken_special_tokens=["<|pad|>", "<|end|>"]']
    encode = by_tiktoken(path, pattern)
    texts = [text for text in TEXTS if encode(text)]
    assert "no effect" not in check_ids(path, out, encode, len(tokens) + 1, *flags, texts=texts)
    assert to_start(out) == {}


def test_a_tiktoken_folders_config_gives_its_special_tokens(tokens, tmp_path, out):
    path = write_ranks(tmp_path / "own.tiktoken", tokens)
    config = {"eos_token": "[EOS]", "added_tokens_decoder": {str(len(tokens) + 5): {"content": "[EOS]"}}}
    (tmp_path / "tokenizer_config.json").write_text(json.dumps(config))
    encode = by_tiktoken(path, openai("o200k_base")["pat_str"])
    check_ids(tmp_path, out, encode, len(tokens) + 5, "--set", "tokenizer.tiktoken_pattern=o200k_base")


@pytest.mark.parametrize(
    ("change", "pattern", "words"),
    [
        (lambda lines: lines, "", "tokenizer.tiktoken_pattern"),
        (lambda lines: lines, "lama3", "one of llama3"),
        (lambda lines: lines, r"\b.", "cannot be converted"),
        (lambda lines: lines[1:], "llama3", "no token for the byte 0"),
        (lambda lines: [*lines[:300], "YWJj"], "llama3", "line 301"),
        (lambda lines: [*lines, "cXFxcXE= 7"], "llama3", "the id 7"),
        (lambda lines: [*lines, "YQ== 9999"], "llama3", "twice"),
        (lambda lines: [*lines, "YWFh" * 400 + " 9999"], "llama3", "over 1024 bytes"),
    ],
)
def test_a_tiktoken_file_is_never_known_by_its_name_nor_read_in_part(tokens, corpus, tmp_path, change, pattern, words):
    path = write_ranks(tmp_path / "o200k_base.tiktoken", tokens)
    path.write_text("\n".join(change(path.read_text().splitlines())))
    flags = ["--recipe", "megatron", "--tokenizer", path, "--set", f"tokenizer.tiktoken_pattern={pattern}"]
    error = run(corpus, tmp_path / "out", *flags, status=2).stderr
    assert words in error
    assert str(path) in error


@pytest.mark.parametrize("name", ["r50k_base", "p50k_base"])
def test_gpt2s_ranks_are_known_by_their_content(tmp_path, out, name):
    ranks = [*bytes_of(Tokenizer.from_file(str(hub_file("gpt2"))).get_vocab())[:50256], b""]
    ranks += [b" " * count for count in range(2, 26)] if name == "p50k_base" else []
    path = write_ranks(tmp_path / "ranks.txt", ranks, "\r\n")
    assert f"the {name} encoding" in check_ids(path, out, by_tiktoken(path, openai(name)["pat_str"]), 50256)


def test_a_tekken_file_that_lists_its_special_tokens(tokens, tmp_path, out):
    names = ["<unk>", "<s>", "[ARGS]", "</s>"]
    tekken = {
        "config": {
            "pattern": openai("cl100k_base")["pat_str"],
            "default_vocab_size": 1000,
            "default_num_special_tokens": 9,
            "version": "v11",
        },
        "special_tokens": [{"rank": rank, "token_str": name, "is_control": True} for rank, name in enumerate(names)],
        "vocab": [
            {"rank": rank, "token_bytes": base64.b64encode(token).decode(), "token_str": None}
            for rank, token in enumerate(tokens)
        ],
    }
    (path := tmp_path / "tekken.json").write_text(json.dumps(tekken, indent=1))
    theirs = Tekkenizer.from_file(path)
    check_ids(tmp_path, out, lambda text: theirs.encode(text, bos=False, eos=False), theirs.eos_id)
    assert Tokenizer.from_file(str(out / "tokenizer.json")).id_to_token(8) == theirs.id_to_piece(8)
    path.write_text(json.dumps(tekken)[:-500])
    assert "not a whole tekken.json" in corpusmill("resubmit", out, status=2).stderr


@pytest.mark.parametrize("named_by", ["tokenizer_config.json", "config.json"])
def test_qwens_class_brings_its_normalizer_pattern_and_added_tokens(trained, tmp_path, out, named_by):
    trained.save_model(str(tmp_path))
    size = trained.get_vocab_size()
    flags = {"lstrip": False, "rstrip": False, "normalized": False, "single_word": False}
    added = {size: {"content": "<|endoftext|>", "special": True}, size + 1: {"content": "[INST]", "special": False}}
    config = {"added_tokens_decoder": {id: token | flags for id, token in added.items()}}
    if named_by == "config.json":
        (tmp_path / "config.json").write_text('{"model_type": "qwen2"}')
    else:
        config["tokenizer_class"] = "Qwen2Tokenizer"
    (tmp_path / "tokenizer_config.json").write_text(json.dumps(config))
    check_ids(tmp_path, out, by_transformers(tmp_path), size)
    with (tmp_path / "merges.txt").open("a") as merges:
        merges.write("qq zz\n")
    assert f"merges.txt, line {size - 254}" in corpusmill("resubmit", out, status=2).stderr


def unpacked(name, target):
    with zstandard.open(DATA / "tokenizers" / f"{name}.zst") as packed, target.open("wb") as file:
        shutil.copyfileobj(packed, file)
    return target


def real_tokenizer(name, folder):
    """What to give --tokenizer, the reference's encoder, and the end token's id."""
    folder.mkdir()
    if name in ("llama3", "llama4"):
        path = unpacked(f"{name}.tiktoken", folder / "tokenizer.model")
        if name == "llama3":
            return folder, by_tiktoken(path, LLAMA3_PATTERN), 128001
        return folder, by_tiktoken(path, openai("o200k_base")["pat_str"]), 200001
    if name == "cl100k_base":
        path = unpacked("llama3.tiktoken", folder / "ranks")
        path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:100256]))
        return path, by_tiktoken(path, openai(name)["pat_str"]), openai(name)["special_tokens"]["<|endoftext|>"]
    if name == "tekken":
        theirs = Tekkenizer.from_file(path := str(files("mistral_common") / "data" / "tekken_240911.json"))
        return path, lambda text: theirs.encode(text, bos=False, eos=False), theirs.eos_id
    if name == "mistral-v3":
        path = unpacked("mistral.model.v3", folder / "tokenizer.model.v3")
        return folder, sentencepiece.SentencePieceProcessor(str(path)).encode, 2
    if name == "olmo2":
        path = unpacked("olmo2.json", folder / "tokenizer.json")
        return path, by_hugging_face(Tokenizer.from_file(str(path))), 100257
    for file in ("vocab.json", "merges.txt", "tokenizer_config.json"):
        unpacked(f"qwen2.5/{file}", folder / file)
    return folder, by_transformers(folder), 151645


@needs_data
@pytest.mark.parametrize("extent", ["sample", pytest.param("whole", marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", ["llama3", "llama4", "cl100k_base", "tekken", "qwen2.5", "mistral-v3", "olmo2"])
def test_a_real_tokenizer_gives_its_own_librarys_ids(tmp_path, out, name, extent):
    texts = [*TEXTS, "[REFERENCE_DOC_3] a[REFERENCE_DOC_19]b <tool_call> |||EMAIL_ADDRESS|||"]
    for path in sorted(DATA.glob("corpus/*/*.zst")):
        documents = (record["text"] for record in hplt.read_records(path) if record["text"])
        texts += documents if extent == "whole" else [next(documents)[:4000]]
    path, encode, end = real_tokenizer(name, tmp_path / "model")
    check_ids(path, out, encode, end, texts=texts)
