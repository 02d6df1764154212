"""--decontaminate: datatrove's decisions, and evaluation sets as people have them."""

import csv
import gzip
import json
import random
import tarfile
from collections import Counter

import pyarrow as pa
import pyarrow.feather
import pyarrow.parquet
import pytest
import zstandard
from datatrove.data import Document

from reference import hplt
from reference.shingles import contamination_filter, simple_words
from support import DATA, ONE_JSONL, corpusmill, exported_texts, needs_data, prose, run, status_of, write_records

CLEAN = prose(20, seed=9)


def phrases(count, words, seed):
    return [text.split(" ", 1)[1].rstrip(".") for text in prose(count, seed, words=(words, words))]


def decontaminate(folder, texts, *arguments, **options):
    source = write_records(folder / "corpus.jsonl", texts)
    return run(source, folder / "out", *ONE_JSONL, "--decontaminate", *arguments, **options)


def all_counts(output):
    counts = Counter()
    for stage in status_of(output)["stages"]:
        counts.update({name: count for name, count in stage["counts"].items() if "contaminated" in name})
    return +counts


def said(result):
    return " ".join((result.stdout + result.stderr).split())


def kept_by_datatrove(texts, evaluation_texts, folder, words=12):
    step = contamination_filter(evaluation_texts, folder, words)
    return [text for text in texts if step.filter(Document(text, "id")) is True]


@pytest.mark.parametrize("words", [3, 12])
def test_the_decisions_are_datatroves(words, tmp_path):
    draw = random.Random(words)
    evaluation = [*phrases(60, 30, seed=1), "他说这是一个很长的句子，里面有很多不同的词，足够用来做一次完整的测试。"]
    texts = [*CLEAN, f"前言。{evaluation[-1]}", f"前言。{evaluation[-1][:3]}"]
    for host in prose(200, seed=2):
        start = draw.randrange(15)
        quoted = draw.choice(evaluation[:-1]).split()[start : start + words + draw.randint(-2, 1)]
        texts.append(f"{host} {draw.choice([' ', ', ', '\n', '—']).join(quoted).title().replace('e', 'é')} {host}")
    write_records(tmp_path / "set.jsonl", evaluation)
    decontaminate(tmp_path, texts, tmp_path / "set.jsonl", "--set", f"filter.decontaminate_words={words}")
    kept = kept_by_datatrove(texts, evaluation, tmp_path / "index", words)
    assert exported_texts(tmp_path / "out") == kept
    assert 30 < len(kept) < len(texts) - 30


def test_a_document_counts_for_every_set_that_it_overlaps(tmp_path):
    own, shared, other = phrases(3, 14, seed=3)
    write_records(first := tmp_path / "a" / "test.jsonl", [own, shared, shared, "Too short.", "1 2 3 4 5 6 7 " * 3])
    write_records(second := tmp_path / "b" / "test.jsonl", [shared])
    write_records(third := tmp_path / "b" / "third.jsonl", [other])
    numbers = "In a table: " + "3.5 | " * 30
    texts = [f"Intro. {own}. {own}", shared, f"{own} and {other}", numbers, *CLEAN]
    result = decontaminate(tmp_path, texts, first, second, third)
    assert exported_texts(tmp_path / "out") == [numbers, *CLEAN]
    by_set = {f"contaminated_by_{name}": count for name, count in [(first, 3), (second, 1), ("third.jsonl", 1)]}
    assert all_counts(tmp_path / "out") == {"dropped_contaminated": 3, **by_set}
    assert "has 5 texts (from text). Not protected: 2 with fewer than 12 words or no letter" in said(result)
    explained = said(corpusmill("why", tmp_path / "out", "Intro. "))
    assert f'"{" ".join(simple_words(own)[:12])}" is in {first}' in explained


def write_csv(path, rows, encoding="utf-8", **options):
    with path.open("w", newline="", encoding=encoding) as file:
        csv.writer(file, **options).writerows(rows)


def conll_lines(text, line):
    return "".join(line.format(number=number, word=word) + "\n" for number, word in enumerate(text.split(), 1)) + "\n"


def write_in_every_format(folder, questions, answers):
    """Each file has a question and an answer of its own, after some that all share."""
    names = []

    def rows_for(name):
        names.append(name)
        own = (questions[len(names) - 1], answers[len(names) - 1])
        return folder / name, [(questions[-1], answers[-1])] * 3 + [own]

    def records_for(name):
        path, rows = rows_for(name)
        return path, [{"question": question, "id": "q-1", "choices": {"text": [answer]}} for question, answer in rows]

    def texts_for(name):
        path, rows = rows_for(name)
        return path, [" ".join(row) for row in rows]

    folder.mkdir()
    write_records(*records_for("lines.jsonl.zst"))
    path, records = records_for("python.jsonl")
    write_records(path, [{"score": float("nan"), **record, "odd": "\ud800"} for record in records])
    path, records = records_for("array.json")
    path.write_text(json.dumps(records, indent=2), encoding="utf-8-sig")
    path, records = records_for("nested.json")
    path.write_text(json.dumps({"version": 1, "data": records}), encoding="utf-16")
    path, records = records_for("table.parquet")
    pyarrow.parquet.write_table(pa.Table.from_pylist([{**record, "image": b"\xff\xd8"} for record in records]), path)
    path, records = records_for("table.arrow")
    pyarrow.feather.write_feather(pa.Table.from_pylist(records), path)
    path, rows = rows_for("excel.csv")
    write_csv(path, [("question", "id", "answer"), *((one, "q", other) for one, other in rows)], "utf-8-sig")
    write_csv(*rows_for("headerless.csv"))
    write_csv(*rows_for("headerless.tsv"), delimiter="\t")
    path, rows = rows_for("wrapped.txt")
    path.write_text("\r\n\r\n".join("\r\n".join(row) for row in rows))
    path, texts = texts_for("comments.conllu")
    path.write_text("".join(f"# text = {text}\n" + conll_lines(text, "{number}\t_\t_") for text in texts))
    path, texts = texts_for("numbered.iob2.gz")
    path.write_bytes(gzip.compress("".join(conll_lines(text, "{number}\t{word}\tO") for text in texts).encode()))
    path, texts = texts_for("conll2003.txt")
    path.write_text("-DOCSTART- -X- O O\n\n" + "".join(conll_lines(text, "{word} NN B-NP O") for text in texts))
    path, rows = rows_for("archive.tar.gz")
    write_csv(member := folder.parent / "member.csv", rows)
    with tarfile.open(path, "w:gz") as archive:
        archive.add(member, "data/test/member.csv")
    return names


def test_every_format_protects_a_question_with_its_answer(tmp_path):
    questions, answers = phrases(20, 7, seed=4), phrases(20, 7, seed=5)
    names = write_in_every_format(tmp_path / "sets", questions, answers)
    leaks = [f"Quiz: {question}? {answer}!" for question, answer in zip(questions, answers, strict=True)][: len(names)]
    # The run's own ways of reading do not apply to the sets.
    records = [{"page": text} for text in [*leaks, *questions]]
    result = decontaminate(tmp_path, records, tmp_path / "sets" / "*", "--text-field", "page")
    by_set = {f"contaminated_by_{name}": 1 for name in names}
    assert all_counts(tmp_path / "out") == {"dropped_contaminated": len(names), **by_set}
    assert "(from question, choices.text). Found only where several fields or lines are quoted" in said(result)
    assert "have 12 texts (the sentences of CoNLL)" in said(result)


def test_a_folder_gives_its_tables_and_conll_files_too(tmp_path):
    texts = phrases(4, 14, seed=6)
    write_records(tmp_path / "sets" / "a.jsonl", texts[:1])
    write_csv(tmp_path / "sets" / "b.csv", [["question"], [texts[1]]])
    (tmp_path / "sets" / "c.conllu").write_text(conll_lines(texts[2], "{number}\t{word}\t_"))
    (tmp_path / "sets" / "LICENSE.txt").write_text(texts[3])
    decontaminate(tmp_path, texts, tmp_path / "sets")
    assert exported_texts(tmp_path / "out") == texts[3:]


def test_fields_can_be_chosen_and_put_in_order(tmp_path):
    (passage,), (question, answer) = phrases(1, 14, seed=7), phrases(2, 7, seed=8)
    record = {"answers": [{"text": answer}], "passage": passage, "question": question}
    arguments = [tmp_path, [passage, f"{question}? {answer}"], write_records(tmp_path / "set.jsonl", [record]), "--set"]
    wrong = decontaminate(*arguments, "filter.decontaminate_fields=anser", status=2)
    assert 'has no text in "anser"; it has "answers.text", "passage", "question"' in said(wrong)
    decontaminate(*arguments, "filter.decontaminate_fields=question,answers")
    assert exported_texts(tmp_path / "out") == [passage]


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("short.jsonl", b'{"question": "Is it short?"}\n', "nothing would be protected"),
        ("cut.jsonl", b'{"a": "b"}\n\n{"question": "Is it who', "cut.jsonl:3: it is not one whole JSON record"),
        ("deep.jsonl", b'{"a": "b"}\n{"a":' + b"[" * 9999 + b"]" * 9999 + b"}\n", "deep.jsonl:2"),
        ("cut.jsonl.zst", zstandard.compress(json.dumps(CLEAN).encode())[:-9], "cut.jsonl.zst"),
        ("latin.csv", "question\nOù est-il?\n".encode("latin-1"), "latin.csv: row 2 is not UTF-8"),
        ("latin.txt", "Où est passé l'été?\n".encode("latin-1") * 50, "Save it as JSON lines in UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) and " " not in value else "",
)
def test_a_set_that_cannot_protect_is_refused_before_the_run(name, content, complaint, tmp_path):
    (tmp_path / name).write_bytes(content)
    assert complaint in said(decontaminate(tmp_path, CLEAN, tmp_path / name, status=2))
    assert not list(tmp_path.glob("out/oscar-*"))


def sentences_of(path):
    lines = zstandard.ZstdDecompressor().stream_reader(path.read_bytes()).read().decode().splitlines()
    return [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]


@needs_data
def test_real_sets_against_real_pages(tmp_path):
    treebank = DATA / "evaluation" / "ud" / "en_ewt" / "en_ewt-ud-test.conllu.zst"
    tagged = DATA / "evaluation" / "ner" / "en_ewt" / "en_ewt-ud-test.iob2.zst"
    pages = [record["text"] for record in hplt.read_records(DATA / "web" / "c4_en.jsonl.zst")][:300]
    texts = [f"{page}\n{sentence}" for page, sentence in zip(pages, sentences_of(treebank)[::5], strict=False)]
    result = decontaminate(tmp_path, texts, treebank, tagged, DATA / "evaluation" / "blimp")
    kept = {
        path.name: kept_by_datatrove(texts, sentences_of(path), tmp_path / path.name) for path in (treebank, tagged)
    }
    kept_by_both = [text for text in kept[treebank.name] if text in kept[tagged.name]]
    assert exported_texts(tmp_path / "out") == kept_by_both
    by_set = {f"contaminated_by_{name}": len(texts) - len(own) for name, own in kept.items()}
    assert all_counts(tmp_path / "out") == {"dropped_contaminated": len(texts) - len(kept_by_both), **by_set}
    assert "other files have 8000 texts (from sentence_good, sentence_bad" in said(result)
