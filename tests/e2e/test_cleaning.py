"""Filters in a whole run, and what shows their work: status, preview, why and the dropped documents."""

import json
import shutil
import subprocess
import tarfile

import pytest
import zstandard

from reference.classifiers import lid_176
from reference.formats import IndexedDataset
from support import (
    BIN,
    DATA,
    ONE_JSONL,
    ROOT,
    corpusmill,
    counts_of,
    exported,
    needs_data,
    output_digests,
    prose,
    run,
    status_of,
    to_start,
    write_records,
)

QUALITY = ["--filter", "gopher-quality"]
CLEAN = [*ONE_JSONL, *QUALITY, "--where", "score >= 2", "--near-dedup", "--mask-pii"]
# For a trap. The worker is killed, once, as it is about to name its first output.
KILL_WHILE_WRITING = f"""rm "$trap_file"; export LD_PRELOAD={ROOT}/build/tests/libkilled_at_output.so"""
SHORT = "gopher-quality.gopher_short_doc"


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    """Two files, whose ids say what should become of each document."""
    good = [f"the {text} and more" for text in prose(40, words=(80, 90))]
    first = [{"id": f"kept-{number}", "text": text} for number, text in enumerate(good[:30])]
    first += [{"id": f"short-{words}", "text": "the \x1b[2J" + " word" * words} for words in range(5, 11)]
    second = [
        {"id": 'near "1"', "text": good[1].title() + " the and", "url": "https://example.org/near"},
        {"id": "low", "text": good[31], "score": 1},
        {"id": "kept-masked", "text": f"write to ada@mail.example.org {good[32]}"},
        {"id": 7, "text": "short, and from bob@mail.example.org"},
    ]
    folder = tmp_path_factory.mktemp("pages")
    write_records(folder / "a.jsonl", [{"score": 3} | record for record in first])
    write_records(folder / "b.jsonl.zst", [{"score": 3} | record for record in second])
    return folder


@pytest.fixture(scope="module")
def cleaned(pages, tmp_path_factory):
    output = tmp_path_factory.mktemp("cleaned")
    run(pages, output, *CLEAN, "--keep-dropped")
    return output


def all_counts(output):
    sums = {}
    for stage in status_of(output)["stages"]:
        for name, count in stage["counts"].items():
            sums[name] = sums.get(name, 0) + (0 if stage["stage"] in ("count", "recount") else count)
    return sums


def drops_of(output):
    counts = all_counts(output).items()
    return {name.removeprefix("dropped_"): count for name, count in counts if name.startswith("dropped_") and count}


def dropped_records(output, reason):
    paths = sorted((output / "dropped" / reason).iterdir())
    return [json.loads(line) for path in paths for line in zstandard.open(path, "rt")]


def why(output, query, *flags):
    return json.loads(corpusmill("why", output, query, "--format", "json", *flags).stdout)


def preview(source, *flags):
    return json.loads(corpusmill("preview", "--input", source, *flags, "--format", "json").stdout)


def test_status_and_verify_count_each_reason_in_the_order_of_the_steps(cleaned):
    assert drops_of(cleaned) == {"where": 1, SHORT: 7, "near_duplicate": 1}
    for verb in ("status", "verify"):
        lines = corpusmill(verb, cleaned).stdout.splitlines()
        table = lines[lines.index("documents: 40 read, 31 kept") + 2 :][:3]
        assert [line.split()[:3] for line in table] == [
            ["1", "2.5%", "where"],
            ["7", "17.5%", SHORT],
            ["1", "2.5%", "near_duplicate"],
        ]
    assert exported(cleaned)[-1]["text"].startswith("write to email@example.com the")


def test_dropped_documents_are_kept_by_reason_as_they_were_read(cleaned):
    assert {path.name for path in (cleaned / "dropped").iterdir()} == set(drops_of(cleaned))
    short = dropped_records(cleaned, SHORT)
    assert [record["id"] for record in short] == [*(f"short-{words}" for words in range(5, 11)), 7]
    assert short[0] == {
        "id": "short-5",
        "reason": SHORT,
        "value": 7,
        "threshold": 50,
        "text": "the \x1b[2J" + " word" * 5,
    }
    assert [record["id"] for record in dropped_records(cleaned, "near_duplicate")] == ['near "1"']


def test_dropped_documents_are_never_input_and_go_with_their_setting(pages, tmp_path):
    folder = shutil.copytree(pages, tmp_path / "in")
    run(folder, folder, *CLEAN, "--keep-dropped")
    assert to_start(folder) == {}
    run(folder / "dropped" / SHORT, tmp_path / "again", *ONE_JSONL)
    assert len(exported(tmp_path / "again")) == 7
    corpusmill("resubmit", folder, "--where", "score >= 0")
    assert not list((folder / "dropped").glob("where/*"))
    corpusmill("resubmit", folder, "--set", "filter.keep_dropped=false")
    assert not list((folder / "dropped").glob("*/*"))
    assert all_counts(folder)["records_read"] == 40


def test_why_gives_the_rule_its_value_and_the_threshold(cleaned, pages):
    (found,) = why(cleaned, "short-6")["documents"]
    assert (found["kept"], found["reason"], found["value"], found["threshold"]) == (False, SHORT, 8, 50)
    assert found["place"] == f"{pages}/a.jsonl:32"
    said = corpusmill("why", cleaned, "short-6").stdout
    assert f"dropped as {SHORT}" in said
    assert "its value is 8, and the threshold is 50" in said
    assert "\x1b" not in said
    assert "score is 1" in corpusmill("why", cleaned, "low").stdout


@pytest.mark.parametrize("query", ['near "1"', "https://example.org/near", "And More the and"])
def test_why_names_the_document_that_another_duplicates(cleaned, query):
    (found,) = why(cleaned, query)["documents"]
    assert found["reason"] == "near_duplicate"
    assert [(original["id"], original["reason"]) for original in found["duplicate_of"]] == [("kept-1", "")]


def test_why_prefers_an_id_to_text_and_says_when_there_is_more(cleaned):
    assert [found["id"] for found in why(cleaned, "7")["documents"]] == [7]
    some = why(cleaned, " and more", "--limit", 2)
    assert [(found["id"], found["kept"]) for found in some["documents"]] == [("kept-0", True), ("kept-1", True)]
    assert not some["complete"]
    assert why(cleaned, "kept-masked")["documents"][0]["changed"]
    assert "no document" in corpusmill("why", cleaned, "nowhere to be found", status=1).stderr


def test_why_knows_the_copies_that_a_shuffle_drops_and_what_tokens_decide(tmp_path, out, gpt):
    texts = ["some other words here", "one copy of it all", "a", "one copy of it all"]
    source = write_records(tmp_path / "a.jsonl", [{"id": f"n{n}", "text": text} for n, text in enumerate(texts)])
    run(source, out, *ONE_JSONL, "--dedup", "--min-tokens", 3, "--tokenizer", gpt.path)
    first, second = why(out, "one copy")["documents"]
    assert first["kept"]
    assert (second["reason"], second["duplicate_of"][0]["id"]) == ("duplicate", "n1")
    assert [why(out, "n2")["documents"][0][key] for key in ("reason", "value", "threshold")] == ["too_short", 1, 3]


def test_why_takes_the_ids_that_the_jsonl_recipe_gives(tmp_path, out):
    first = write_records(tmp_path / "a.jsonl", ["has 1 and 2", "second", "second"])
    run(first, out, "--input", write_records(tmp_path / "b.jsonl", ["other", "last"]), *ONE_JSONL, "--dedup")
    assert [(found["id"], found["text"]) for found in why(out, "1")["documents"]] == [(1, "second"), (1, "last")]
    assert [found["reason"] for found in why(out, "2")["documents"]] == ["duplicate"]


def test_why_names_the_member_of_an_archive(tmp_path, out):
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        for number, text in enumerate(["one text", "another", "one text", "the last"]):
            (tmp_path / "member").write_text(text)
            archive.add(tmp_path / "member", f"{number}.txt")
    run(tmp_path / "a.tar", out, *ONE_JSONL, "--dedup", "--keep-order")
    first, copy = why(out, "one text")["documents"]
    assert [first["place"], copy["place"]] == [f"{tmp_path}/a.tar/{number}.txt:1" for number in (0, 2)]
    assert copy["duplicate_of"][0]["place"] == first["place"]


def test_texts_that_masking_makes_equal_are_not_copies(tmp_path, out):
    source = write_records(tmp_path / "a.jsonl", [f"write to {name}@mail.example.org" for name in ("a", "b", "a")])
    flags = [*ONE_JSONL, "--dedup", "--mask-pii"]
    run(source, out, *flags)
    assert [record["text"] for record in exported(out)] == ["write to email@example.com"] * 2
    assert all_counts(out)["masked_emails"] == 2
    assert [(remark["name"], remark["documents"]) for remark in preview(source, *flags)["remarks"]] == [
        ("masked_emails", 2)
    ]


def test_a_preview_counts_bad_records_and_missing_texts(tmp_path, out):
    source = write_records(tmp_path / "a.jsonl", ["fine", {"text": None}, {"text": None}, {"other": 1}])
    sample = preview(source, *ONE_JSONL, "--near-dedup")
    run(source, out, *ONE_JSONL, "--near-dedup")
    assert (
        {reason["name"]: reason["documents"] for reason in sample["reasons"]} == drops_of(out) == {"bad": 1, "empty": 2}
    )
    assert (sample["documents"], sample["kept"]) == (4, 1)


def test_the_report_shows_no_address_of_a_dropped_record(tmp_path, out):
    dropped = {"id": "jane@corp.example", "author": "joe@corp.example", "text": "from 8.8.4.4"}
    run(
        write_records(tmp_path / "a.jsonl", [dropped, {"author": "me", "text": "a"}]),
        out,
        *ONE_JSONL,
        "--where",
        "author == 'me'",
    )
    corpusmill("report", out)
    page = (out / "report.html").read_text()
    assert (page.count("email@example.com"), "corp.example" in page, "8.8.4.4" in page) == (2, False, False)
    corpusmill("resubmit", out, "--where", "")
    assert len(exported(out)) == 2


def test_why_does_not_claim_what_an_unfinished_run_cannot_know(pages, out):
    run(pages, out, *CLEAN, "--until", "curate")
    result = corpusmill("why", out, 'near "1"')
    assert "passes every filter" in result.stdout
    assert why(out, 'near "1"')["documents"][0]["kept"] is None
    assert "not known until the cluster stage" in result.stderr


def test_a_preview_of_a_small_input_is_what_the_run_does_and_writes_nothing(pages, cleaned, out):
    sample = preview(pages, *CLEAN, "--output", out)
    assert not out.exists()
    assert (sample["documents"], sample["kept"], sample["is_whole"]) == (40, 31, True)
    assert {reason["name"]: reason["documents"] for reason in sample["reasons"]} == drops_of(cleaned)
    assert [example["id"] for example in sample["reasons"][1]["examples"]] == ["short-5", 7, "short-6"]
    said = corpusmill("preview", "--input", pages, *CLEAN).stdout
    assert f'{pages}/a.jsonl:31 (id "short-5"): its value is 7, and the threshold is 50' in said
    assert "\x1b" not in said


def test_a_preview_samples_all_of_a_larger_input(tmp_path):
    long = [f"the {text} and".replace("å", "y").replace("ø", "w") for text in prose(1500, words=(80, 90))]
    write_records(tmp_path / "a.jsonl", [*long, *["short " * 40] * 4000])
    sample = preview(tmp_path, *QUALITY, *ONE_JSONL, "--sample-mb", 1, "--shard-size-mb", 0.1)
    assert not sample["is_whole"]
    assert 0.9 < sample["text_bytes"] / 2**20 < 1.1
    assert sample["kept"] / sample["documents"] == pytest.approx(1500 / 5500, abs=0.04)


def test_each_language_has_its_own_preview_and_answer(pages, tmp_path, out):
    for language in ("aa", "bb"):
        shutil.copytree(pages, tmp_path / "in" / language)
    (tmp_path / "in" / "bb" / "b.jsonl.zst").unlink()
    samples = preview(tmp_path / "in", *CLEAN, "--language", "all")["languages"]
    assert [(sample["language"], sample["documents"]) for sample in samples] == [("aa", 40), ("bb", 36)]
    run(tmp_path / "in", out, *CLEAN, "--language", "all")
    assert [found["language"] for found in why(out, "short-5")["documents"]] == ["aa", "bb"]


def test_dropping_nearly_everything_warns_before_and_after(pages, out):
    flags = [*ONE_JSONL, "--where", "score < 2"]
    assert "nearly everything: 39 of 40" in corpusmill("preview", "--input", pages, *flags).stderr
    assert run(pages, out, *flags).stderr.count("nearly everything: 39 of 40") == 2
    assert "The commonest reason is where" in status_of(out)["warnings"][0]


def test_a_run_that_keeps_enough_does_not_warn(cleaned):
    assert status_of(cleaned)["warnings"] == []


def test_a_field_that_no_task_has_met_fails_the_run(pages, out):
    assert "scor" in run(pages, out, *ONE_JSONL, "--where", "scor > 1", status=2).stderr
    assert not out.exists()
    # As if the sample had been too small to tell.
    run(pages, out, *ONE_JSONL, "--where", "score > 1", "--until", "curate")
    state = out / ".corpusmill"
    for stage, status in [("curate", 0), ("check-fields", 2)]:
        task = state / "tasks" / stage / "00000.json"
        task.write_text(task.read_text().replace("score > 1", "scor > 1"))
        result = subprocess.run([BIN / "corpusmill-curate", task], capture_output=True, text=True)
        assert result.returncode == status, result.stderr
    assert "scor" in result.stderr


def test_a_field_that_only_one_task_has_is_enough(tmp_path, out):
    write_records(tmp_path / "in" / "a.jsonl", prose(300))
    write_records(tmp_path / "in" / "b.jsonl", [{"text": "rare", "flag": True}])
    run(tmp_path / "in", out, *ONE_JSONL, "--where", "flag", "--shard-size-mb", 0.03)
    assert exported(out) == [{"id": 300, "text": "rare"}]


def test_no_recipe_filters_a_document_twice(pages, out):
    flags = ["--recipe", "llama2c", "--vocab-size", 400, *QUALITY, "--max-documents", 20, "--dedup", "--mask-pii"]
    run(pages, out, *flags)
    tasks = (out / ".corpusmill" / "tasks").glob("*/*.json")
    assert {
        task.parent.name
        for task in tasks
        if "gopher-quality" in json.loads(task.read_text())["settings"].get("filter.names", [])
    } == {"curate"}
    assert counts_of(out, "shuffle")["documents_read"] == 20
    corpusmill("verify", out)


def test_a_filters_file_may_move_or_go_but_a_change_to_it_cleans_again(pages, tmp_path, out):
    listed = tmp_path / "lists" / "blocked.txt"
    listed.parent.mkdir()
    listed.write_text("example.org\n")
    run(pages, out, *ONE_JSONL, "--block-urls", listed)
    moved = listed.parent.rename(tmp_path / "moved") / listed.name
    assert status_of(out)["state"] == "done"
    assert "blocked.txt does not exist" in corpusmill("resubmit", out, "--from", "curate", status=2).stderr
    assert to_start(out, "--block-urls", moved) == {}
    moved.write_text("example.com\nexample.net\n")
    assert "a file that the filters use has changed" in corpusmill("resubmit", out, "--block-urls", moved).stderr
    assert len(exported(out)) == 40


def whole_job(source, evaluation, gpt):
    return [
        *["--input", source, "--recipe", "megatron", "--tokenizer", gpt.path, "--filter", "fineweb"],
        *["--language-id", lid_176(), "--keep-language", "en", "--near-dedup", "--decontaminate", evaluation],
        *["--mask-pii", "--keep-dropped", "--shard-size-mb", 1],
    ]


@needs_data
def test_a_crawl_is_cleaned_alike_here_and_on_slurm_with_tasks_killed(cluster, trap, tmp_path, out, gpt):
    with zstandard.open(DATA / "web" / "c4_en.jsonl.zst", "rt") as lines:
        leaked = [json.loads(line)["text"][:300] for line in lines][:40]
    evaluation = write_records(tmp_path / "evals" / "leaked.jsonl", leaked).parent
    flags = whole_job(DATA / "web", evaluation, gpt)
    corpusmill("run", *flags, "--output", tmp_path / "local", "--backend", "local", "--threads", 3)

    for stage, task in [("curate", 1), ("match", 0), ("cluster", 0), ("tokenize", 2)]:
        trap.set(stage, task, KILL_WHILE_WRITING)
    corpusmill("run", *flags, "--output", out, "--backend", "slurm", *trap.flags, "--wait", "--threads", 1, status=1)
    for _ in range(4):
        last = corpusmill("resubmit", out, "--wait", status=None)
    assert last.returncode == 0, last.stderr
    assert len(list(trap.folder.glob("*.reached"))) == 4
    assert output_digests(out) == output_digests(tmp_path / "local")

    drops = drops_of(out)
    assert {"language", "contaminated", "near_duplicate", "fineweb-quality.line_punct_ratio"} <= set(drops)
    assert drops == {reason: len(dropped_records(out, reason)) for reason in drops}
    kept = len(IndexedDataset(out / "corpus_text_document"))
    assert kept + sum(drops.values()) == all_counts(out)["records_read"] > 3000
    corpusmill("verify", out)
