"""What --tokenizer takes, and the other tokenizers that we train."""

import itertools
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import sentencepiece
from huggingface_hub import try_to_load_from_cache
from tokenizers import Tokenizer, models, pre_tokenizers, trainers
from tokenizers.implementations import BertWordPieceTokenizer, ByteLevelBPETokenizer

from reference import hplt
from support import (
    QUICK_MODEL,
    TOKENIZE,
    check_that_preloading_changes_nothing,
    corpusmill,
    data_digests,
    hub_file,
    load_tokens,
    metrics_of,
    prose,
    run,
    stage_of,
    texts_in,
    write_records,
)
from texts import awkward

TEXTS = [text.title() for text in prose(150)] + prose(150, 1) + awkward(100, 5)
COMMIT = "c0ffee" * 6 + "1234"


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return write_records(tmp_path_factory.mktemp("in") / "a.jsonl", TEXTS)


def assert_encodes_like(output, encode):
    texts = [hplt.prepare(text) for text in texts_in(output, "train*")]
    assert [ids.tolist() for ids in load_tokens(output / "tokenized_shards" / "train_00000.pt.gz")] == list(
        map(encode, texts)
    )


def encoder_of(tokenizer):
    tokenizer = Tokenizer.from_str(tokenizer.to_str())
    tokenizer.encode_special_tokens = True
    return lambda text: tokenizer.encode(text, add_special_tokens=False).ids


def saved(tokenizer, folder):
    tokenizer.train_from_iterator(TEXTS, vocab_size=1500, show_progress=False)
    folder.mkdir()
    tokenizer.save_model(str(folder))
    return tokenizer


@pytest.mark.parametrize("lowercase", [True, False])
def test_a_bert_vocabulary_saved_on_windows(source, tmp_path, out, lowercase):
    tokenizer = saved(BertWordPieceTokenizer(lowercase=lowercase), tmp_path / "bert")
    path = tmp_path / "bert" / "vocab.txt"
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    run(source, out, *QUICK_MODEL, "--tokenizer", path)
    assert_encodes_like(out, encoder_of(tokenizer))
    assert_encodes_like(out, encoder_of(Tokenizer.from_file(str(out / "tokenizer.json"))))


@pytest.mark.parametrize("name", ["vocab.json", "merges.txt", ""])
def test_a_vocabulary_with_merges(source, tmp_path, out, name):
    tokenizer = saved(ByteLevelBPETokenizer(), tmp_path / "gpt")
    assert "mask" in run(source, out, "--tokenizer", tmp_path / "gpt" / name, status=2).stderr
    run(source, out, *TOKENIZE, "--tokenizer", tmp_path / "gpt" / name)
    assert_encodes_like(out, encoder_of(tokenizer))


def test_a_model_folders_config_gives_the_special_tokens(source, tmp_path, out):
    tokenizer = saved(ByteLevelBPETokenizer(), folder := tmp_path / "model")
    tokenizer.save(str(folder / "tokenizer.json"))
    size = tokenizer.get_vocab_size()
    added = {str(size): {"content": "<new>", "special": False, "normalized": True}}
    config = {"bos_token": "<|start|>", "eos_token": "<|end|>", "pad_token": None, "added_tokens_decoder": added}
    (folder / "tokenizer_config.json").write_text(json.dumps(config))
    (folder / "special_tokens_map.json").write_text(json.dumps({"mask_token": {"content": "<|gap|>", "lstrip": True}}))
    run(source, out, *QUICK_MODEL, "--tokenizer", folder)
    tokenizer.add_tokens(["<new>"])
    tokenizer.add_special_tokens(["<|start|>", "<|end|>", "<|gap|>"])
    assert Tokenizer.from_file(str(out / "tokenizer.json")).get_vocab() == tokenizer.get_vocab()
    assert_encodes_like(out, encoder_of(tokenizer))


@pytest.mark.parametrize(
    ("change", "name"),
    [
        ({"model": {"type": "Morfessor", "vocab": {}}}, "Morfessor"),
        ({"pre_tokenizer": {"type": "Syllables"}}, "Syllables"),
        ({"normalizer": {"type": "Transliterate"}}, "Transliterate"),
        ({"model": {"type": "BPE", "dropout": 0.1, "vocab": {}, "merges": []}}, "dropout"),
    ],
)
def test_an_unsupported_component_is_refused_by_name(source, tmp_path, out, change, name):
    (tmp_path / "t.json").write_text(json.dumps({"model": {"vocab": {}, "merges": []}} | change))
    assert name in run(source, out, *TOKENIZE, "--tokenizer", tmp_path / "t.json", status=2).stderr
    assert not out.exists()


@pytest.mark.parametrize(
    ("config", "name"),
    [
        ({"tokenizer_class": "CLIPTokenizer"}, "CLIPTokenizer"),
        ({"added_tokens_decoder": {"99999": {"content": "<far>"}}}, "<far>"),
    ],
)
def test_a_config_that_a_bare_vocabulary_cannot_honour_is_refused(source, tmp_path, out, config, name):
    saved(ByteLevelBPETokenizer(), tmp_path / "model")
    (tmp_path / "model" / "tokenizer_config.json").write_text(json.dumps(config))
    assert name in run(source, out, *TOKENIZE, "--tokenizer", tmp_path / "model", status=2).stderr


def test_a_configs_flags_win_over_the_usual_ones(source, tmp_path, out):
    tokenizer = ByteLevelBPETokenizer()
    tokenizer.train_from_iterator(TEXTS, vocab_size=300, special_tokens=["<mask>"], show_progress=False)
    tokenizer.save_model(str(tmp_path))
    (tmp_path / "special_tokens_map.json").write_text(json.dumps({"mask_token": {"content": "<mask>", "lstrip": True}}))
    run(source, out, *TOKENIZE, "--tokenizer", tmp_path / "vocab.json")
    assert Tokenizer.from_file(str(out / "tokenizer.json")).encode("a <mask>").ids[1:] == [0]


@pytest.fixture
def private_hub(tmp_path, monkeypatch):
    """A hub on loopback with one model, which needs a token."""
    tokenizer = saved(ByteLevelBPETokenizer(), folder := tmp_path / "served")
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            file = folder / self.path.rpartition("/")[2]
            found = file.exists() and self.path.startswith(("/lab/model/resolve/", "/moved/"))
            redirect = found and not self.path.startswith("/moved/")
            allowed = self.headers["Authorization"] == "Bearer secret"
            self.send_response(401 if not allowed else 307 if redirect else 200 if found else 404)
            if redirect:
                self.send_header("X-Repo-Commit", COMMIT)
                self.send_header("Location", f"/moved/{file.name}")
            self.end_headers()
            if allowed and found and not redirect and self.command == "GET":
                self.wfile.write(file.read_bytes())

        do_HEAD = do_GET

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for name in ("HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE", "HF_TOKEN", "HF_HUB_OFFLINE"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HOME", str(tmp_path / "home"))
        yield tokenizer, requests
        server.shutdown()


def test_a_hub_name_is_resolved_once_through_the_cache(source, tmp_path, out, private_hub, monkeypatch):
    tokenizer, requests = private_hub
    flags = [*TOKENIZE, "--tokenizer", "lab/model"]
    assert "HF_TOKEN" in run(source, out, *flags, status=2).stderr
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "token").write_text("secret\n")
    assert "no tokenizer of that name" in run(source, out, *TOKENIZE, "--tokenizer", "lab/other", status=2).stderr
    run(source, out, *flags)
    assert_encodes_like(out, encoder_of(tokenizer))
    assert COMMIT in try_to_load_from_cache("lab/model", "merges.txt", cache_dir=tmp_path / "home" / "hub")

    requests.clear()
    corpusmill("resubmit", out, "--from", "tokenize")
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    run(source, tmp_path / "offline", *flags)
    assert data_digests(tmp_path / "offline") == data_digests(out)
    assert "HF_HUB_OFFLINE" in run(source, tmp_path / "new", *TOKENIZE, "--tokenizer", "lab/other", status=2).stderr
    assert requests == []


def test_a_real_hub_name_from_hugging_faces_own_cache_or_from_the_hub(source, tmp_path, monkeypatch):
    encode = encoder_of(Tokenizer.from_file(str(hub_file("gpt2"))))
    for variable, value in (("HF_HUB_OFFLINE", "1"), ("HF_HUB_CACHE", str(tmp_path / "empty"))):
        with monkeypatch.context() as patch:
            patch.setenv(variable, value)
            run(source, tmp_path / variable, *TOKENIZE, "--tokenizer", "openai-community/gpt2")
        assert_encodes_like(tmp_path / variable, encode)


def test_our_byte_level_bpe_is_hugging_faces(source, out):
    run(source, out, *QUICK_MODEL, "--set", "tokenizer.type=bpe", "--set", "tokenizer.min_frequency=2")
    theirs = Tokenizer(models.BPE())
    theirs.pre_tokenizer = split = pre_tokenizers.ByteLevel(add_prefix_space=False)
    options = {"special_tokens": hplt.SPECIAL_TOKENS[:5], "initial_alphabet": split.alphabet(), "show_progress": False}
    trainer = trainers.BpeTrainer(vocab_size=16384, min_frequency=2, **options)
    theirs.train_from_iterator(map(hplt.prepare, texts_in(out, "train*")), trainer)
    ours = Tokenizer.from_file(str(out / "tokenizer.json"))
    assert json.loads(ours.to_str())["model"] == json.loads(theirs.to_str())["model"]
    assert_encodes_like(out, encoder_of(theirs))
    assert metrics_of(out)[-1]["step"] == 6


@pytest.mark.parametrize("kind", ["sentencepiece-bpe", "sentencepiece-unigram"])
def test_a_sentencepiece_model_is_trained_repeatably_within_its_memory_and_feeds_bert(source, tmp_path, out, kind):
    flags = ["--set", f"tokenizer.type={kind}", "--set", "tokenizer.memory_mb=3"]
    assert "left out" in run(source, out, *QUICK_MODEL, *flags).stderr
    assert stage_of(out, "train-tokenizer")["counts"]["pruned_sentences"] > 0
    assert_encodes_like(out, sentencepiece.SentencePieceProcessor(model_file=str(out / "tokenizer.model")).encode)
    assert metrics_of(out)[-1]["step"] == 6
    run(source, tmp_path / "again", *TOKENIZE, *flags, "--threads", "1")
    assert data_digests(tmp_path / "again") == data_digests(out)
    run(source, tmp_path / "given", *TOKENIZE, "--tokenizer", out / "tokenizer.model")
    assert data_digests(tmp_path / "given").items() < data_digests(out).items()
    (tmp_path / "again" / "added_tokens.json").write_text('{"<tool>": 99999}')
    assert "<tool>" in run(source, tmp_path / "new", "--tokenizer", tmp_path / "again", status=2).stderr


@pytest.mark.parametrize("kind", ["sentencepiece-bpe", "sentencepiece-unigram"])
def test_a_preloaded_library_does_not_change_what_sentencepiece_learns(tmp_path, kind):
    check_that_preloading_changes_nothing(kind, tmp_path)


@pytest.mark.parametrize(("size", "remedy"), [(270, "so raise"), (60000, "Add text, or lower")])
def test_a_size_that_sentencepiece_cannot_reach_gets_the_right_remedy(source, out, size, remedy):
    error = run(source, out, "--recipe", "llama2c", "--vocab-size", size, status=1).stderr
    assert f"{remedy} tokenizer.vocabulary_size" in error


@pytest.mark.parametrize("kind", ["wordpiece", "bpe", "sentencepiece-bpe", "sentencepiece-unigram"])
def test_tokens_are_learned_within_words(tmp_path, kind):
    words = ["大学", "学生", "音楽", "映画", "世界"]
    texts = [
        f"{number}{first}{second}{'。、'[number % 2]}"
        for number in range(99)
        for first, second in itertools.pairwise(words)
    ]
    source = write_records(tmp_path / "a.jsonl", texts)

    def longest_token(*flags):
        run(
            source,
            output := tmp_path / flags[-1],
            "--until",
            "train-tokenizer",
            "--set",
            f"tokenizer.type={kind}",
            *flags,
        )
        if kind.startswith("sentencepiece"):
            tokenizer = sentencepiece.SentencePieceProcessor(model_file=str(output / "tokenizer.model"))
            size = tokenizer.vocab_size()
        else:
            size = (tokenizer := Tokenizer.from_file(str(output / "tokenizer.json"))).get_vocab_size()
        return max(sum("一" <= letter <= "鿿" for letter in tokenizer.decode([token])) for token in range(size))

    assert longest_token("--language", "en") == 4
    assert longest_token("--language", "jpn_Jpan") == longest_token("--do_japanese_pretokenization") == 2
