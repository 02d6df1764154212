import hashlib
import itertools

import numpy as np
import sentencepiece

from reference.formats import even_split, read_llama_vocabulary, windows
from support import CORPUS_TEXTS, DATA, corpusmill, inspect, needs_data, prose, run, write_records


def sha256(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


@needs_data
def test_llama2c_gives_the_known_answers(out):
    run(
        DATA / "tinyshakespeare.txt",
        out,
        "--recipe",
        "llama2c",
        "--tokenizer",
        DATA / "llama2-tokenizer.model",
        "--shard-size-mb",
        0.3,
    )
    assert sha256(out / "tinyshakespeare.bin") == "4d5d27c212340c05f1821ad15db4662d8d5ba90808c3d95a4024acd111ceb938"
    assert sha256(out / "tokenizer.bin") == "50a52ef822ee9e83de5ce9d0be0a025a773d019437f58b5ff9dcafb063ece361"
    assert inspect(out / "tinyshakespeare.bin")["counts"] == {"documents": 40000, "tokens": 365631}
    for flags, tokens, count, order in [
        ([], 329067, 1284, [982, 723, 906, 829]),
        (["--validation"], 36564, 141, [129, 84, 139, 9]),
    ]:
        shown = inspect(out / "tinyshakespeare.bin", "--windows", 256, "--samples", 4, *flags)
        assert shown["counts"] == {"tokens": tokens, "windows": count}
        assert [sample["number"] for sample in shown["samples"]] == order


def flat_ids(model, texts):
    encoder = sentencepiece.SentencePieceProcessor(str(model))
    return [id for text in texts for id in [1, *encoder.encode(text.strip())]]


def test_llama2c_windows_come_in_pythons_order_across_epochs(tmp_path, out, llama):
    lines = [*prose(20), "", "  a <s> b\u00a0", "  "]
    (tmp_path / "tiny.v1.txt").write_text("\r\n".join(lines) + "\r")
    run(tmp_path / "tiny.v1.txt", out, "--recipe", "llama2c", "--tokenizer", llama, "--prefix", "tiny")
    ids = np.fromfile(out / "tiny.bin", np.uint16).tolist()
    assert ids == flat_ids(llama, lines)
    shown = inspect(
        out / "tiny.bin",
        "--windows",
        32,
        "--validation",
        "--worker",
        1,
        "--rank",
        2,
        "--batch-size",
        4,
        "--first",
        1,
        "--samples",
        5,
    )
    assert shown["counts"]["windows"] < 20
    expected = itertools.islice(windows(ids, 32, True, 42 + 1 + 1337 * 2), 4, 24)
    assert [(sample["ids"], sample["targets"]) for sample in shown["samples"]] == list(expected)
    assert "window" in corpusmill("inspect", out / "tiny.bin", "--windows", len(ids), status=None).stderr


def test_llama2c_trains_the_vocabulary_that_sentencepiece_does(corpus, out, tmp_path):
    run(corpus, out, "--recipe", "llama2c", "--vocab-size", 512, "--set", "llama2c.per_file=true", "--prefix", "tok512")
    (tmp_path / "text").write_text("".join(text + "\n" for text in CORPUS_TEXTS))
    sentencepiece.SentencePieceTrainer.train(
        input=tmp_path / "text",
        model_prefix=tmp_path / "peer",
        model_type="bpe",
        vocab_size=512,
        character_coverage=1.0,
        split_digits=True,
        allow_whitespace_only_pieces=True,
        byte_fallback=True,
        normalization_rule_name="identity",
        minloglevel=2,
    )
    peer = sentencepiece.SentencePieceProcessor(str(tmp_path / "peer.model"))
    names = {1: "\n<s>\n", 2: "\n</s>\n"}
    pieces = [(peer.get_score(id), names.get(id, peer.id_to_piece(id)).replace("▁", " ").encode()) for id in range(512)]
    assert read_llama_vocabulary(out / "tokenizer.bin") == read_llama_vocabulary(out / "tok512.bin") == pieces
    assert sentencepiece.SentencePieceProcessor(str(out / "tok512.model")).decode([0]) == r" \342\201\207 "
    for file, texts in enumerate(even_split(CORPUS_TEXTS, 4)):
        assert np.fromfile(out / "tok512" / f"{file}.bin", np.uint16).tolist() == flat_ids(
            tmp_path / "peer.model", texts
        )
    assert inspect(out / "tokenizer.bin", "--first", 3)["samples"][0]["text"] == "<0x00>"
    corpusmill("verify", out)


def test_lines_that_sentencepiece_skips_are_counted(tmp_path, out):
    source = write_records(tmp_path / "a.jsonl", [*prose(50), "long " * 1000])
    assert "without 1 line of over" in run(source, out, "--recipe", "llama2c", "--vocab-size", 350).stdout
