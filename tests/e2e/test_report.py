"""The report, as headless Chromium lays it out."""

import collections
import html
import json
import os
import re
import shutil
import subprocess

import pytest

from support import (
    DATA_ONLY,
    QUICK_MODEL,
    SMALL_TASKS,
    corpusmill,
    counts_of,
    metrics_of,
    prose,
    run,
    texts_in,
    write_records,
)

MARKUP = "</div><script>document.title='run'</script><img src=x> {{ state }} &amp; "
PROBE = """<script>
const all = (selector, get = (node) => node.innerText) => [...document.querySelectorAll(selector)].map(get);
const cells = (selector) => all(selector, (row) => [...row.cells].map((cell) => cell.innerText));
document.body.textContent = JSON.stringify({
  heading: all("h1")[0], stages: all(".stage", (node) => [node.firstChild.innerText, node.classList[1]]),
  failures: all(".failure"), fates: cells(".documents tr"), languages: cells(".languages tr"),
  samples: all(".sample", (node) => [...node.children].map((span) => span.textContent)),
  shards: all(".balance i", (bar) => bar.offsetHeight), lengths: all(".lengths i", (bar) => bar.title),
  timeline: all(".timeline tr", (row) => [...row.querySelectorAll("i")].map((bar) => bar.offsetLeft)),
  validation: all(".loss circle", (dot) => [dot.textContent, dot.getBoundingClientRect().top]),
  training: all(".loss polyline", (line) => [...line.points].map((point) => Math.round(point.x))),
  funnel: cells(".funnel tr"), clusters: cells(".clusters tr"),
  examples: all(".examples pre", (node) => node.textContent),
  suggested: all(".suggested", (node) => node.textContent), foreign: all("script, img, link, [src]").length - 1,
  overflow: document.documentElement.scrollWidth > innerWidth,
});
</script>"""


@pytest.fixture
def shown(tmp_path):
    if not shutil.which("chromium"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not installed")

    def show(out):
        assert corpusmill("report", out).stdout == f"{out}/report.html\n"
        # Without the page's own policy, both the probe and any script from the corpus would run.
        page = re.sub(r"<meta http-equiv=.*", "", (out / "report.html").read_text())
        (tmp_path / "probe.html").write_text(page + PROBE)
        offline = ["--host-resolver-rules=MAP * ~NOTFOUND", "--disable-background-networking"]
        flags = [
            "--headless",
            "--no-sandbox",
            "--disable-gpu",
            f"--user-data-dir={tmp_path}/profile",
            "--window-size=1200,900",
        ]
        command = ["chromium", *flags, *offline, "--dump-dom", (tmp_path / "probe.html").as_uri()]
        dom = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
        found = json.loads(html.unescape(re.search(r"<body>(.*)</body>", dom, re.DOTALL)[1]))
        assert (found["foreign"], found["overflow"]) == (0, False)
        return found

    return show


def test_a_finished_run_shows_its_figures_and_its_text_as_text(tmp_path, out, shown):
    texts = [MARKUP + text for text in prose(800)]
    source = write_records(tmp_path / "in" / "a.jsonl.zst", [*texts, " ", {"text": 1}])
    run(source, out, *SMALL_TASKS, *QUICK_MODEL, "--set", "tokenizer.vocabulary_size=600")
    page = shown(out)
    assert page["stages"] == [[name, "done"] for name in ("shard", "train-tokenizer", "tokenize", "train-bert")]
    assert [row[:2] for row in page["fates"]] == [
        ["train", "760"],
        ["validation", "40"],
        ["bad (the logs list them)", "1"],
        ["empty", "1"],
    ]
    assert len(page["shards"]) == len(list(out.glob("text_shards/train_*")))
    assert min(page["shards"]) > 100
    bins = collections.Counter(len(text.encode()).bit_length() for text in texts)
    assert [int(title.split()[0]) for title in page["lengths"]] == [count for _, count in sorted(bins.items())]
    assert [max(lane) for lane in page["timeline"]] == sorted(max(lane) for lane in page["timeline"])
    for pieces, text in zip(page["samples"], texts_in(out, "validation*")[:3], strict=True):
        assert len(pieces) > 30
        assert text.startswith("".join(pieces).strip())
    losses = {
        f"step {line['step']}: {line['validation_loss']:.3f}": line["validation_loss"]
        for line in metrics_of(out)
        if "validation_loss" in line
    }
    assert [title for title, _ in sorted(page["validation"], key=lambda dot: -dot[1])] == sorted(losses, key=losses.get)
    assert page["training"] == [[17, 33, 50, 67, 83, 100]]

    (tmp_path / "next.json").write_text(page["suggested"][0])
    plan = run(source, tmp_path / "next", "--config", tmp_path / "next.json", "--dry-run", backend="slurm").stdout
    assert "--time=10" in plan.replace("00:10:00", "10")


def test_languages_are_compared_and_a_failure_is_shown(tmp_path, out, shown):
    write_records(tmp_path / "in" / "nn" / "a.jsonl", prose(1200))
    write_records(tmp_path / "in" / "<b>" / "<img src=x>.jsonl", [{"n": 1}])
    (tmp_path / "in" / "none").mkdir()
    run(tmp_path / "in", out, "--language", "all", *DATA_ONLY, status=1)
    page = shown(out)
    assert page["heading"] == "corpusmill run: failed"
    tokens = f"{counts_of(out / 'nn', 'tokenize')['tokens']:,}"
    assert [row[:5] for row in page["languages"][1:]] == [
        ["<b>", "failed", "", "", ""],
        ["nn", "done", "1,200", "1,200", tokens],
        ["none", "failed", "", "", ""],
    ]
    assert "<img src=x>.jsonl" in page["failures"][0]
    assert "there is no input" in page["failures"][1]


def test_another_recipe_is_reported_and_no_file_of_the_users_is_replaced(corpus, out, gpt, shown):
    run(corpus, out, "--recipe", "megatron", "--tokenizer", gpt.path, "--shard-size-mb", 0.05)
    page = shown(out)
    assert page["samples"][0][:20] == [gpt.tokenizer.decode([id]) for id in gpt(prose(1, words=(70, 70))[0])[:20]]
    (out / "report.html").write_text("mine")
    assert "--output" in corpusmill("report", out, status=2).stderr
    assert (out / "report.html").read_text() == "mine"


def test_cleaning_shows_its_funnel_its_clusters_and_examples_as_text(tmp_path, out, shown):
    good = [f"the {text} and" for text in prose(20, words=(80, 90))]
    dropped = [{"id": MARKUP, "text": MARKUP + "ada@mail.example.org"}, *[good[0]] * 3, good[1]]
    source = write_records(tmp_path / "a.jsonl", [*good, *dropped])
    run(source, out, "--recipe", "jsonl", "--filter", "gopher-quality", "--near-dedup")
    page = shown(out)
    assert [row[:3] for row in page["funnel"][1:]] == [
        ["read", "", "25"],
        ["gopher-quality", "1", "24"],
        ["near_duplicate", "4", "20"],
    ]
    assert [row[:2] for row in page["clusters"][1:]] == [["2", "1"], ["3 to 4", "1"]]
    assert page["examples"][0] == MARKUP + "email@example.com"
    assert [example[:50] for example in page["examples"][1:]] == [good[0][:50]] * 3
