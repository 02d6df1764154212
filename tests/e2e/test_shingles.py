"""Simplified words against datatrove's, and MinHash against exact Jaccard indexes."""

import itertools
import json
import os
import random
import subprocess
import unicodedata

import pytest

from reference import hplt
from reference.shingles import jaccard, link_probability, shingles, simple_words
from support import DATA, ROOT, needs_data, prose, write_records


def probe(mode, texts, folder, *arguments, **options):
    command = [ROOT / "build" / "tests" / "shingles-probe", mode, write_records(folder / "texts.jsonl", texts)]
    return [json.loads(line) for line in subprocess.check_output([*command, *arguments], **options).splitlines()]


def check_words(texts, folder):
    for text, words in zip(texts, probe("words", texts, folder), strict=True):
        assert words == simple_words(text), ascii(text[:300])


def test_odd_text_has_datatroves_words(tmp_path):
    fragments = [
        *" \n\t\x00\x1f\x85\xa0\xad.,:'’‘«…。،٫⎖１٣²½İǅßΣσ≠·_",
        *"\u0301\u034f\u037e\u093e\u1b44\u302e\u200d\u3000\U0001d160\U0001d16d",
        *["Word", "don't", "3.14", "1,000", "ΟΔΟΣ", "한국어", "中文字", "ひらがな", "ภาษาไทย", "हिन्दी", "😀", "🇳🇴"],
    ]
    # Python knows fewer characters than ICU does, and a later Unicode made U+1171E a spacing mark.
    known = [chr(code) for code in range(0x20000) if unicodedata.category(chr(code)) not in ("Cn", "Cs", "Co")]
    known.remove("\U0001171e")
    draw = random.Random(1)
    texts = ["".join(draw.choices(fragments, k=draw.randint(1, 30))) for _ in range(3000)]
    texts += [" ".join(f"a{each}b {each}1" for each in known[at : at + 50]) for at in range(0, len(known), 50)]
    check_words(texts, tmp_path)


@needs_data
@pytest.mark.parametrize("step", [8, pytest.param(1, marks=pytest.mark.slow)])
def test_web_pages_have_datatroves_words(step, tmp_path):
    paths = sorted((DATA / "web").rglob("*.jsonl.zst"))
    check_words([record["text"] for path in paths for record in hplt.read_records(path)][::step], tmp_path)


def test_keys_are_the_same_without_avx2(tmp_path):
    texts = [*prose(200, words=(1, 3000)), "Ελληνικά και 中文字 " * 900]
    keys = probe("keys", texts, tmp_path, "7")
    assert keys == probe("keys", texts, tmp_path, "7", env=os.environ | {"CORPUSMILL_SIMD": "portable"})
    assert [len(own) for own in keys] == [14 if shingles(text) else 0 for text in texts]


@needs_data
def test_extractions_of_a_page_are_linked_as_their_jaccard_index_says(tmp_path):
    records = list(hplt.read_records(DATA / "web" / "pages_8_extractors.jsonl.zst"))
    sets = [shingles(record["text"]) for record in records]
    pairs = [
        (one, other, jaccard(sets[one], sets[other]))
        for one, other in itertools.combinations(range(len(records)), 2)
        if records[one]["page"] == records[other]["page"]
    ]
    seeds = [str(seed) for seed in range(20)]
    keys = [set(own) for own in probe("keys", [record["text"] for record in records], tmp_path, *seeds)]
    by_seed = [keys[at : at + len(records)] for at in range(0, len(keys), len(records))]

    for low, high in itertools.pairwise([0, 0.4, 0.6, 0.7, 0.8, 0.9, 1.01]):
        band = [pair for pair in pairs if low <= pair[2] < high]
        linked = sum(not own[one].isdisjoint(own[other]) for own in by_seed for one, other, _ in band)
        expected = sum(link_probability(similarity) for _, _, similarity in band) / len(band)
        assert linked / len(band) / len(seeds) == pytest.approx(expected, abs=0.05 if 0.4 <= low < 0.9 else 0.005)

    for own in by_seed:
        first_with = {}
        for index, key in ((index, key) for index, its_keys in enumerate(own) for key in its_keys):
            first = first_with.setdefault(key, index)
            assert records[first]["page"] == records[index]["page"] or jaccard(sets[first], sets[index]) > 0.2
