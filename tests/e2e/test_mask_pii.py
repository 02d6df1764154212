"""--mask-pii, against datatrove's PIIFormatter."""

import ipaddress
import os
import random

import pytest
from datatrove.pipeline.formatters import PIIFormatter

from reference import hplt
from support import DATA, ONE_JSONL, exported_texts, needs_data, run, status_of, write_records

EMAIL, ADDRESS = "email@example.com", "192.0.2.1"
FRAGMENTS = [
    *"@@@...--__  aZ019[]:+'{~\n,(é中²٣😀\u0301",
    *["a@b.c", "@b.co", "x.y", "..", "-.", ".-", "@[1.2.3.", "4]", "a-b:]", ":]", "1.2.3.4", "8.8.", "10.", "192.168."],
    *["25", "255", "256", "249", "199", "300", "00", "01", "099", ".1", ".12", "1234", " " * 59],
]
NETWORKS = """0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.0.9/32
192.0.0.10/32 192.0.0.170/31 192.0.2.0/24 192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24
224.0.0.0/4 240.0.0.0/4"""


def counts(out):
    stages = status_of(out)["stages"]
    return [sum(stage["counts"].get(f"masked_{kind}", 0) for stage in stages) for kind in ("emails", "ip_addresses")]


def masked(out, records, *flags, **options):
    source = write_records(out.with_suffix(".jsonl"), records)
    run(source, out, *ONE_JSONL, "--mask-pii", "--set", "text.keep_empty=true", *flags, **options)
    return exported_texts(out)


def check_against_datatrove(out, texts, **options):
    """Returns how many of each kind were masked."""
    # Marks of their own show how often each replacement was made.
    oracle = PIIFormatter(email_replacement=EMAIL + "\ue000", ip_replacement=ADDRESS + "\ue001")
    marked = [oracle.format(text) for text in texts]
    assert masked(out, texts, **options) == [text.replace("\ue000", "").replace("\ue001", "") for text in marked]
    assert counts(out) == [sum(text.count(mark) for text in marked) for mark in "\ue000\ue001"]
    return counts(out)


@pytest.mark.parametrize("simd", ["", "portable"])
def test_adversarial_strings_are_masked_as_datatrove_masks_them(out, simd):
    draw = random.Random(simd)
    texts = ["".join(draw.choices(FRAGMENTS, k=draw.randint(1, 40))) for _ in range(20_000)]
    assert min(check_against_datatrove(out, texts, env=os.environ | {"CORPUSMILL_SIMD": simd})) > 3000


def test_both_ends_of_every_special_network(out):
    networks = map(ipaddress.IPv4Network, NETWORKS.split())
    numbers = [(int(net[end]) + step) % 2**32 for net in networks for end in (0, -1) for step in (-1, 0, 1)]
    check_against_datatrove(out, [str(ipaddress.IPv4Address(number)) for number in numbers])


@needs_data
def test_real_pages_are_masked_as_datatrove_masks_them(out):
    paths = sorted((DATA / "web").rglob("*.jsonl.zst"))
    texts = [
        record["text"].replace("\ue000", "").replace("\ue001", "") for p in paths for record in hplt.read_records(p)
    ]
    assert min(check_against_datatrove(out, texts)) > 0


def test_runs_that_make_a_regular_expression_quadratic(out):
    size = 1_000_000
    harmless = ["a-" * size, "a." * size + "@", "@a" * size, "a@" + "b-" * size, "1" * size, "0." * size]
    texts = [*harmless, "a." * size + "a@" + "b." * size, "8.8.8.8." * size]
    assert masked(out, texts) == [*harmless, EMAIL + ".", (ADDRESS + ".") * size]


def test_a_masked_list_of_sentences_becomes_one_text(out, tmp_path):
    source = write_records(tmp_path / "in.jsonl", [{"text": ["Ask a@b.no", "now"]}, {"text": ["Ask", "later"]}])
    run(source, out, *ONE_JSONL, "--mask-pii")
    assert exported_texts(out) == [f"Ask {EMAIL}\nnow", ["Ask", "later"]]
