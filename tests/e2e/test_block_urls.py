"""--block-urls."""

import gzip
import random

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from support import ONE_JSONL, corpusmill, exported_texts, run, status_of, write_records

LIST = """# A comment
example.com
  Upper.ORG.   # with a remark
https://scheme.net/
*.star.net
||adblock.net^
0.0.0.0 hosts.net second.net # two names
127.0.0.1\tlocalhost local
::1 ip6-localhost
bücher.de
xn--mller-kva.de
10.1.2.3
3.4
[2001:db8::1]

HTTP://Pages.net:80/Bad/
pages.net/?id=7
pages.net/files/*
example.com/also
"""
FATES = {
    "domain": [
        *["http://example.com", "https://a.b.EXAMPLE.com./x", "ftp://user:p@ss@example.com:21/", "example.com/also"],
        *["//upper.org?x", "http://www.scheme.net/a", "http://star.net", "http://a.star.net", "http://adblock.net#x"],
        *["http://hosts.net/", "http://second.net/", "http://xn--bcher-kva.de/", "http://www.MÜLLER.de/"],
        *["http://10.1.2.3:80/", "http://[2001:DB8::1]:80/"],
    ],
    "url": ["https://pages.net/Bad/", "pages.net:8080/Bad/x", "http://PAGES.net?id=77", "http://pages.net/files/a"],
    "kept": [
        *["http://badexample.com/", "http://example.com.no/", "http://example.com@good.no/", "http://printer.local/"],
        *[
            "http://good.no/?to=http://example.com/",
            "good.no/http://example.com",
            "http://1.2.3.4/",
            "http://localhost",
        ],
        *["http://pages.net/Bad", "http://pages.net/bad/", "http://a.pages.net/Bad/", "http://pages.net/"],
    ],
}


def counts(output, *names):
    stages = status_of(output)["stages"]
    return [sum(stage["counts"].get(name, 0) for stage in stages) for name in names]


@pytest.fixture
def pages(tmp_path):
    return write_records(tmp_path / "a.jsonl", [{"text": url, "url": url} for urls in FATES.values() for url in urls])


@pytest.mark.parametrize(
    "saved",
    [
        LIST.encode(),
        gzip.compress(LIST.replace("\n", " \r\n").encode("utf-8-sig")),
        LIST.replace("\n", "\r").rstrip().encode("utf-16"),
    ],
    ids=["plain", "windows-gzip", "utf-16"],
)
def test_lists_as_people_have_them(pages, tmp_path, out, saved):
    (tmp_path / "list").write_bytes(saved)
    run(pages, out, *ONE_JSONL, "--block-urls", tmp_path / "list")
    assert exported_texts(out) == FATES["kept"]
    dropped = counts(out, "dropped_block-urls.domain", "dropped_block-urls.url")
    assert dropped == [len(FATES["domain"]), len(FATES["url"])]
    assert "pages.net/files/ is listed" in corpusmill("why", out, "pages.net/files/a").stdout


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        (b"a.com b.com", "has several words"),
        (b"a.com,adult", "is neither"),
        (b'"a.com"', "is neither"),
        (b"ads*.com", "is neither"),
        (b"a..com", "is neither"),
        (b"someone@mail.com", "is neither"),
        (b"domain:a.com", "is neither"),
        (b"/only/a/path", "is neither"),
        (b"a.com##.banner", "is a rule that hides"),
        (b"*.a.com/path", "must name one host"),
        (b"10.0.0.0/8", "is a range"),
        (b"b\xfccher.de", "is not UTF-8"),
        pytest.param(b"a" * 300_000, "is too long", id="long"),
    ],
)
def test_a_line_that_is_not_understood_is_refused(pages, tmp_path, out, line, problem):
    (path := tmp_path / "list").write_bytes(b"good.com\r\n" * 40_000 + line + b"\n")
    message = run(pages, out, *ONE_JSONL, "--block-urls", path, status=2).stderr
    assert f"{path}:40001: " in message
    assert problem in message


@pytest.mark.parametrize(
    ("saved", "problem"), [(b"# nothing\n", "lists no domain"), (gzip.compress(b"a.com\n" * 99)[:-9], "cut short")]
)
def test_an_empty_or_damaged_list_is_refused(pages, tmp_path, out, saved, problem):
    (tmp_path / "list").write_bytes(saved)
    assert problem in run(pages, out, *ONE_JSONL, "--block-urls", tmp_path / "list", status=2).stderr


def test_the_url_is_found_in_each_format_and_its_absence_is_counted(tmp_path, out):
    (tmp_path / "one").write_text("a.com")
    (tmp_path / "two").write_text("b.com")
    lists = ["--block-urls", tmp_path / "one", tmp_path / "two"]
    folder = tmp_path / "in"
    write_records(folder / "a.jsonl", [{"text": "x", "u": "http://a.com/"}, "none", {"text": "number", "url": 1}])
    pq.write_table(pa.table({"text": ["x", "null"], "url": ["http://b.com/", None]}), folder / "b.parquet")
    (folder / "c.csv").write_text("url,text\nhttp://a.com/,x\nhttp://c.com/,good\n")
    (folder / "d.wet").write_text("WARC/1.0\nWARC-Type: conversion\nWARC-Target-URI: b.com\nContent-Length: 1\n\nx\n")
    run(folder / "*", out, *ONE_JSONL, *lists)
    assert exported_texts(out) == ["none", "number", "null", "good"]
    assert counts(out, "dropped_block-urls.domain", "without_url") == [4, 3]

    nested = write_records(
        tmp_path / "b.jsonl", [{"text": host, "meta": {"link": host}} for host in ("a.com", "c.com")]
    )
    assert "filter.url_field" in run(nested, tmp_path / "none", *ONE_JSONL, *lists, status=2).stderr
    run(nested, tmp_path / "named", *ONE_JSONL, *lists, "--set", "filter.url_field=meta.link")
    assert exported_texts(tmp_path / "named") == ["c.com"]


@pytest.mark.filterwarnings("ignore:The 'registered_domain' property")
def test_agrees_with_datatrove(tmp_path, out):
    """They differ only below a listed subdomain, and after the end of a listed URL; neither occurs here."""
    from datatrove.data import Document
    from datatrove.pipeline.filters import URLFilter
    from tldextract import TLDExtract

    draw = random.Random(6)
    sites = [f"{start}site{number}.{end}" for start in ("", "my") for number in range(900) for end in ("com", "co.uk")]
    hosts = [start + site for site in sites for start in ("", "www.", "blog.")]
    urls = [f"https://{draw.choice(hosts)}{draw.choice(['', '', ':8080'])}/{page}.html" for page in range(4000)]
    domains = draw.sample(hosts, 2500)
    listed_urls = draw.sample(urls, 500)
    oracle = URLFilter(extra_domains=domains, extra_urls=listed_urls, use_integrated_lists=False)
    oracle.tldextractor = TLDExtract(suffix_list_urls=(), cache_dir=None)  # Its own copy, so that it fetches none.
    verdicts = [oracle.filter(Document("", "", metadata={"url": url})) for url in urls]

    (tmp_path / "list").write_text("\n".join(domains + listed_urls))
    source = write_records(tmp_path / "a.jsonl", [{"text": url, "url": url} for url in urls])
    run(source, out, *ONE_JSONL, "--block-urls", tmp_path / "list")
    assert exported_texts(out) == [url for url, verdict in zip(urls, verdicts, strict=True) if verdict is True]
    by_domain = verdicts.count((False, "domain")) + verdicts.count((False, "subdomain"))
    dropped = counts(out, "dropped_block-urls.domain", "dropped_block-urls.url")
    assert dropped == [by_domain, verdicts.count((False, "url"))]
    assert min(dropped) > 100
