import gzip
import io
import json
import math
import zipfile
from collections import Counter

import pytest
import torch
from tokenizers import Tokenizer, models

from reference import hplt
from support import DATA, TOKENIZE, corpusmill, load_tokens, needs_data, prose, run, texts_in, write_records
from texts import EVERY_CODE_POINT, awkward


def assert_same_ids(output, special_as_text=True, change=lambda text: text):
    tokenizer = Tokenizer.from_file(str(output / "tokenizer.json"))
    tokenizer.encode_special_tokens = special_as_text
    shards = sorted((output / "text_shards").iterdir())
    assert shards
    for shard in shards:
        texts = [change(hplt.prepare(text)) for text in hplt.read_text_shard(shard)]
        ours = load_tokens(output / "tokenized_shards" / shard.name.replace(".jsonl", ".pt"))
        theirs = tokenizer.encode_batch_fast(texts, add_special_tokens=False)
        for text, tensor, encoding in zip(texts, ours, theirs, strict=True):
            assert tensor.tolist() == encoding.ids, ascii(text[:300])


def assert_same_vocabulary(output, size):
    ours = Tokenizer.from_file(str(output / "tokenizer.json"))
    theirs = Tokenizer(models.WordPiece(unk_token="[UNK]", continuing_subword_prefix=""))
    theirs.normalizer, theirs.pre_tokenizer = ours.normalizer, ours.pre_tokenizer
    hplt.train(theirs, texts_in(output, "train*"), size)
    assert ours.get_vocab() == theirs.get_vocab()


def all_ids(output):
    return torch.cat([ids for path in (output / "tokenized_shards").iterdir() for ids in load_tokens(path)])


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    long_words = ["".join(map(chr, range(0x4E00, 0x4E00 + 150))) + f" {number}" for number in range(20)]
    return write_records(tmp_path_factory.mktemp("in") / "a.jsonl", prose(1500) + awkward(3000, 1) + long_words)


@pytest.fixture(scope="module")
def trained(source, tmp_path_factory):
    run(source, output := tmp_path_factory.mktemp("out"), *TOKENIZE, "--shard-size-mb", "1")
    return output


def test_hugging_face_loads_it_and_learns_the_same_vocabulary(trained):
    assert_same_vocabulary(trained, 32768)


def test_ids_equal_hugging_faces(trained):
    assert_same_ids(trained)


def test_every_code_point_encodes_as_in_hugging_face(trained, tmp_path, out):
    run(
        write_records(tmp_path / "a.jsonl", EVERY_CODE_POINT), out, *TOKENIZE, "--tokenizer", trained / "tokenizer.json"
    )
    assert_same_ids(out)


def test_no_unknown_or_control_ids_reach_the_data(trained):
    assert all_ids(trained).min() >= 105


def test_a_setting_turns_special_tokens_in_text_into_ids(source, out):
    run(source, out, *TOKENIZE, "--set", "tokenizer.special_tokens_as_text=false")
    assert {3, 4, 104} <= set(all_ids(out).tolist())
    assert_same_ids(out, special_as_text=False)


def test_a_space_belongs_to_its_word_and_text_decodes(trained):
    tokenizer = Tokenizer.from_file(str(trained / "tokenizer.json"))
    common = [word for word, _ in Counter(" ".join(prose(100)).split()).most_common(5)]
    assert len(tokenizer.encode(" ".join(common), add_special_tokens=False).ids) == 5
    text = "Blåbær, 2017.\nNext line\n\n" + "中" * 60
    assert tokenizer.decode(tokenizer.encode(text).ids) == text


def test_the_plain_encoder_gives_the_same_files(source, trained, out):
    run(source, out, *TOKENIZE, "--shard-size-mb", "1", "--set", "tokenizer.plain=true")
    assert "plain encoder" in (out / "logs" / "tokenize-00000.log").read_text()
    for path in (trained / "tokenized_shards").iterdir():
        assert path.read_bytes() == (out / "tokenized_shards" / path.name).read_bytes()


def test_lower_casing_is_part_of_our_tokenizer_or_comes_before_a_given_one(source, trained, tmp_path, out):
    run(source, out, *TOKENIZE, "--lowercase")
    tokenizer = Tokenizer.from_file(str(out / "tokenizer.json"))
    assert tokenizer.encode("BLÅ").ids == tokenizer.encode("blå").ids
    assert_same_vocabulary(out, 16384)
    assert_same_ids(out)
    upper = write_records(tmp_path / "upper.jsonl", [text.upper() for text in prose(50)])
    run(upper, tmp_path / "given", *TOKENIZE, "--lowercase", "--tokenizer", trained / "tokenizer.json")
    assert_same_ids(tmp_path / "given", change=str.lower)


def test_the_statistics_follow_their_definitions(trained):
    tokenizer = Tokenizer.from_file(str(trained / "tokenizer.json"))
    tokenizer.encode_special_tokens = True
    texts = [hplt.prepare(text) for text in texts_in(trained, "validation*")]
    counts = Counter(token for encoding in tokenizer.encode_batch(texts) for token in encoding.tokens)
    total, ranked = counts.total(), sorted(counts.values(), reverse=True)
    head, table = (trained / "tokenizer_stats.txt").read_text().split("\n\ncount\ttoken\n")
    figures = {name: float(value) for name, value in (line.split(": ") for line in head.splitlines())}
    assert figures["Tokens per word"] == pytest.approx(total / sum(len(text.split()) for text in texts), abs=1e-5)
    assert figures["F95"] == ranked[int(0.95 * len(ranked))]
    renyi = math.log2(sum((count / total) ** 2.5 for count in ranked)) / (-1.5 * math.log2(len(ranked)))
    assert figures["Renyi efficiency"] == pytest.approx(renyi, abs=1e-5)
    assert {token: int(count) for count, token in (line.split("\t") for line in table.splitlines())} == counts


def test_token_shards_are_sound_int16_archives_and_their_input_stays(trained):
    path = trained / "tokenized_shards" / "train_00000.pt.gz"
    documents = load_tokens(path)
    assert isinstance(documents, list)
    assert {(ids.dtype, ids.dim()) for ids in documents} == {(torch.int16, 1)}
    assert zipfile.ZipFile(io.BytesIO(gzip.decompress(path.read_bytes()))).testzip() is None
    assert len(documents) == len(texts_in(trained, "train_00000*"))


def test_a_larger_vocabulary_gets_int32(source, out):
    run(source, out, *TOKENIZE, "--set", "tokenizer.vocabulary_size=34000", "--set", "tokenizer.min_frequency=1")
    assert all_ids(out).dtype == torch.int32
    assert all_ids(out).max() > 32767
    assert_same_ids(out)


def test_a_given_tokenizer_in_the_old_spelling_is_used_and_kept(source, trained, tmp_path, out):
    definition = json.loads((trained / "tokenizer.json").read_text())
    old = {"type": "Metaspace", "replacement": "▁", "add_prefix_space": True, "prepend_scheme": "always"}
    definition["pre_tokenizer"]["pretokenizers"][0] = old
    (given := tmp_path / "old.json").write_text(json.dumps(definition))
    result = run(source, out, *TOKENIZE, "--shard-size-mb", "1", "--tokenizer", given)
    assert "train-tokenizer" not in result.stderr
    given.unlink()
    (out / "tokenizer.json").write_text("{}")
    assert "tokenizer.json" in corpusmill("verify", out, status=1).stdout
    (shard := out / "tokenized_shards" / "train_00001.pt.gz").unlink()
    corpusmill("resubmit", out)
    assert shard.read_bytes() == (trained / "tokenized_shards" / shard.name).read_bytes()


def test_a_tokenizer_that_cannot_serve_is_refused_before_any_work(source, trained, tmp_path, out):
    text = (trained / "tokenizer.json").read_text()
    for changed, message in ((text.replace('"NFKC"', '"Rot13"'), "Rot13"), (text.replace("[MASK]", "[M]"), "mask")):
        (tmp_path / "t.json").write_text(changed)
        assert message in run(source, out, "--tokenizer", tmp_path / "t.json", status=2).stderr
    assert not out.exists()


@needs_data
@pytest.mark.parametrize("given", [False, True], ids=["ours", "hplt"])
@pytest.mark.parametrize("languages", ["{nno,cmn,tha,arb,guj,kor,mya}_*", pytest.param("*", marks=pytest.mark.slow)])
def test_real_text_gives_hugging_faces_vocabulary_and_ids(out, given, languages):
    flags = ["--tokenizer", DATA / "hplt-tokenizer.json"] if given else []
    flags += ["--input", DATA / "udhr.jsonl.zst", "--pattern", f"{languages}/*", "--shard-size-mb", "3"]
    run(DATA / "corpus", out, *TOKENIZE, *flags)
    assert_same_ids(out)
    if not given:
        assert_same_vocabulary(out, 32768)
