"""--filter against datatrove's filters, which are given ICU's words."""

import gzip
import json
import os
import subprocess
import unicodedata
from collections import Counter

import pytest
from datatrove.utils import text as datatrove_text

from reference import hplt
from reference.curation import FILTERS, IcuWords, quality_filters, verdict
from support import (
    DATA,
    ONE_JSONL,
    ROOT,
    corpusmill,
    exported_texts,
    needs_data,
    run,
    status_of,
    to_start,
    write_records,
)
from web_pages import pages

WEB = DATA / "web"
WEB_FILES = sorted(WEB.glob("**/*.jsonl.zst"))
CONFIG_NAMES = {"ara_Arab": "arb_Arab", "zho_Hans": "cmn_Hani"}
PAGES = pages(1200)
CONFIG = """dup_line_frac: 0.25
dup_n_grams:
- - 7
  - 0.12
- - 5
  - 0.2
language_score: 0.8
line_punct_thr: -0.5
max_avg_word_length: 12
max_non_alpha_words_ratio: 0.7
min_avg_word_length: 0
new_line_ratio: 0.15
stopwords:
- the
- 'to'
- "b\\xE9"
- "\\u0431\\u0430"
top_n_grams:
- - 3
  - 0.15
"""
REASONS = {
    "gopher-repetition": "empty dup_para_frac dup_para_char_frac dup_line_frac dup_line_char_frac "
    "top_2_gram top_3_gram top_4_gram " + " ".join(f"duplicated_{n}_n_grams" for n in range(5, 11)),
    "gopher-quality": "gopher_short_doc gopher_long_doc gopher_below_avg_threshold gopher_above_avg_threshold "
    "gopher_too_many_hashes gopher_too_many_ellipsis gopher_too_many_bullets gopher_too_many_end_ellipsis "
    "gopher_below_alpha_threshold gopher_enough_stop_words",
    "c4": "lorem_ipsum curly_bracket too_few_sentences",
    "fineweb-quality": "empty line_punct_ratio short_line_ratio char_dup_ratio list_ratio",
}


def probe(*arguments, simd=""):
    command = [ROOT / "build" / "tests" / "quality-probe", *arguments]
    result = subprocess.run(command, capture_output=True, env=os.environ | {"CORPUSMILL_SIMD": simd})
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def settings_of(given):
    """Our keys and spellings for datatrove's arguments."""
    return {
        f"filter.{name.replace('-', '_')}.{key}": ",".join(f"{n}:{most}" for n, most in value)
        if key.endswith("n_grams")
        else max(value, 0)
        if type(value) is int
        else value
        for name, arguments in given.items()
        for key, value in arguments.items()
    }


def findings(folder, texts, names, settings, simd=""):
    source = write_records(folder / "texts.jsonl", texts)
    return probe("judge", source, json.dumps({"filter.names": names} | settings), simd=simd)


def check_against_datatrove(folder, texts, names, config=None, given=None, language=""):
    """Returns the reasons that were met."""
    steps = quality_filters(names, IcuWords(language), config, given)
    expected = [verdict(steps, text) for text in texts]
    settings = {"filter.config": str(config or ""), "filter.language": language} | settings_of(given or {})
    for simd in ("", "portable"):
        for text, found, wanted in zip(texts, findings(folder, texts, names, settings, simd), expected, strict=True):
            assert (("kept", found) if isinstance(found, str) else ("dropped", found[0])) == wanted, (names, text)
    return {reason if fate == "dropped" else fate for fate, reason in expected}


def dropped_in(output):
    counts = sum((Counter(stage["counts"]) for stage in status_of(output)["stages"]), Counter())
    return {name.removeprefix("dropped_"): count for name, count in counts.items() if name.startswith("dropped_")}


def check_run(output, texts, steps):
    verdicts = [verdict(steps, text) for text in texts]
    assert exported_texts(output) == [text for fate, text in verdicts if fate == "kept"] != []
    assert dropped_in(output) == Counter(reason for fate, reason in verdicts if fate == "dropped")


@pytest.fixture
def config(tmp_path):
    (tmp_path / "configs").mkdir()
    (path := tmp_path / "configs" / "xxx_Latn.yml").write_text(CONFIG)
    return path


@pytest.fixture
def source(tmp_path):
    return write_records(tmp_path / "pages.jsonl", PAGES[:200])


def test_the_classes_of_characters_are_datatroves_and_pythons():
    ours = {name: set(map(chr, codes)) for name, codes in probe("classes")[0].items()}
    assert ours["terminal_mark"] == set(datatrove_text.TERMINAL_PUNCTUATION)
    assert ours["basic_punctuation"] == set(datatrove_text.PUNCTUATION)
    assert ours["terminal_mark"] | ours["basic_punctuation"] == datatrove_text.PUNCTUATION_SET
    known = {character for character in map(chr, range(0x110000)) if unicodedata.category(character) != "Cn"}
    for name, belongs in (("space", str.isspace), ("letter", str.isalpha), ("digit", str.isdecimal)):
        assert ours[name] & known == set(filter(belongs, known))


def test_words_are_those_of_pyicu(tmp_path):
    texts = [*PAGES[:300], "ພາສາ ລາວ ມາດີ ខ្មែរ မြန်မာ ーあ"]
    assert probe("words", write_records(tmp_path / "texts.jsonl", texts)) == list(map(IcuWords().word_tokenize, texts))


@pytest.mark.parametrize("name", FILTERS)
def test_each_filter_gives_each_of_datatroves_reasons(name, tmp_path):
    texts = [*PAGES, "to be " * 50001] if name == "gopher-quality" else PAGES
    met = check_against_datatrove(tmp_path, texts, [name])
    assert met == {"kept", *(f"{name}.{reason}" for reason in REASONS[name].split())}


@pytest.mark.parametrize("names", [["fineweb"], ["fineweb2"], ["c4", "gopher-quality", "c4", "gopher-repetition"]])
def test_chains_decide_as_datatrove(names, tmp_path, config):
    assert "kept" in check_against_datatrove(tmp_path, PAGES[:500], names, config)


OTHER_ARGUMENTS = [
    ("gopher-repetition", {"top_n_grams": [(6, 0.1), (1, 0.1)], "dup_n_grams": [(3, 0.1), (1, 0.45), (30, 0)]}),
    ("gopher-repetition", {"dup_para_frac": 0, "dup_para_char_frac": 0.05, "dup_line_frac": 0.1, "top_n_grams": []}),
    ("gopher-repetition", {"dup_line_char_frac": 0.01, "top_n_grams": [(100, 0)], "dup_n_grams": []}),
    (
        "gopher-quality",
        {"min_doc_words": 5, "max_doc_words": 300, "min_stop_words": 3, "stop_words": ["to", "of", "."]},
    ),
    ("gopher-quality", {"min_avg_word_length": 0, "max_avg_word_length": 0, "max_symbol_word_ratio": 0}),
    (
        "gopher-quality",
        {"max_bullet_lines_ratio": 0.1, "max_ellipsis_lines_ratio": 0, "max_non_alpha_words_ratio": 0.9},
    ),
    (
        "c4",
        {"max_word_length": 9, "min_words_per_line": -1, "filter_no_terminal_punct": False, "min_num_sentences": 12},
    ),
    ("c4", {"max_word_length": -1, "remove_citations": False, "filter_lorem_ipsum": False, "filter_policy": False}),
    ("c4", {"filter_javascript": False, "filter_curly_bracket": False, "min_num_sentences": -1}),
    ("fineweb-quality", {"line_punct_thr": 0.5, "line_punct_exclude_zero": True, "short_line_length": 80}),
    ("fineweb-quality", {"short_line_thr": 0.9, "char_duplicates_ratio": 0, "new_line_ratio": 0.05}),
]


@pytest.mark.parametrize(("name", "arguments"), OTHER_ARGUMENTS)
def test_settings_act_as_datatroves_arguments(name, arguments, tmp_path):
    check_against_datatrove(tmp_path, PAGES[:300], [name], given={name: arguments})


def test_a_finding_has_datatroves_value(tmp_path):
    from datatrove.pipeline.filters import gopher_repetition_filter as measures

    texts = [text for text in PAGES[:300] if len(text.split()) > 10]
    words = list(map(IcuWords().word_tokenize, texts))
    off = dict.fromkeys(["dup_para_frac", "dup_para_char_frac", "dup_line_frac", "dup_line_char_frac"], 0)
    for key, n, measure in [
        ("top_n_grams", 2, lambda some: measures.find_top_duplicate(measures.get_n_grams(some, 2))),
        ("dup_n_grams", 5, lambda some: measures.find_all_duplicate(some, 5)),
    ]:
        settings = settings_of({"gopher-repetition": off | {"top_n_grams": [], key: [(n, -1)]}})
        values = [finding[1:] for finding in findings(tmp_path, texts, ["gopher-repetition"], settings)]
        assert values == [[measure(some) / len(text), -1] for some, text in zip(words, texts, strict=True)]


def test_policy_phrases_may_be_in_any_script(tmp_path, monkeypatch):
    monkeypatch.setattr("datatrove.pipeline.filters.c4_filters.POLICY_SUBSTRINGS", ["ärger", "ба"])
    steps = quality_filters(["c4"], IcuWords())
    found = findings(tmp_path, PAGES[:300], ["c4"], {"filter.c4.policy_phrases": ["ÄRGER", "ба"]})
    assert [one if isinstance(one, str) else one[0] for one in found] == [
        verdict(steps, text)[1] for text in PAGES[:300]
    ]


def test_greek_ends_a_sentence_at_its_question_mark(tmp_path, config):
    texts = ["Τι κάνεις; Πού πας; Γιατί φεύγεις; Πότε γυρνάς; Σε περιμένω."]
    assert check_against_datatrove(tmp_path, texts, ["c4"]) == {"c4.too_few_sentences"}
    assert check_against_datatrove(tmp_path, texts, ["c4"], language="el") == {"kept"}
    assert findings(tmp_path, texts, ["c4"], {"filter.config": str(config.rename(tmp_path / "ell_Grek.yml"))}) == texts
    run(tmp_path / "texts.jsonl", tmp_path / "out", *ONE_JSONL, "--filter", "c4", "--language", "ell_Grek")
    assert exported_texts(tmp_path / "out") == texts


@needs_data
@pytest.mark.parametrize("step", [25, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize("path", WEB_FILES, ids=lambda path: path.name)
def test_real_pages_get_datatroves_decision_reason_and_text(path, step, tmp_path):
    texts = [record["text"] for record in hplt.read_records(path)][::step]
    language = path.name.partition(".")[0]
    config = WEB / "fineweb2" / f"{CONFIG_NAMES.get(language, language)}.yml"
    for name in [*FILTERS, "fineweb"]:
        check_against_datatrove(tmp_path, texts, [name])
    for name in ["gopher-repetition", "gopher-quality", "fineweb-quality"] if config.exists() else []:
        check_against_datatrove(tmp_path, texts, [name], config)
    check_against_datatrove(tmp_path, texts, ["fineweb2"], config if config.exists() else config.with_stem("nno_Latn"))


def test_a_run_applies_the_filters_in_the_order_given(source, tmp_path):
    run(source, tmp_path / "out", "--filter", "c4,fineweb-quality", "gopher-quality", "--filter", "fineweb", *ONE_JSONL)
    names = ["c4", "fineweb-quality", "gopher-quality", "fineweb"]
    check_run(tmp_path / "out", PAGES[:200], quality_filters(names, IcuWords()))
    corpusmill("verify", tmp_path / "out")


def test_a_given_value_wins_even_if_it_is_the_usual_one(source, config, tmp_path):
    given = {"gopher-repetition": {"dup_para_frac": 0.3}, "fineweb-quality": {"line_punct_thr": 0.12}}
    given["gopher-quality"] = {"stop_words": ["the", "of", "and"]}
    flags = ["--filter", "fineweb2", "--filter-config", config.parent, "--language", "xxx"]
    flags += [
        "--set",
        "filter.gopher_repetition.dup_para_frac=0.3",
        "--set",
        "filter.fineweb_quality.line_punct_thr=.12",
    ]
    flags += ["--set", "filter.gopher_quality.stop_words=the,of,and"]
    assert "warning" not in run(source, output := tmp_path / "out", *ONE_JSONL, *flags).stderr
    check_run(output, PAGES[:200], quality_filters(["fineweb2"], IcuWords(), config, given))
    (saved := tmp_path / "saved.json").write_text(corpusmill("settings", output, "--format", "json").stdout)
    assert to_start(output, "--config", saved) == {}
    corpusmill("run", "--config", saved, "--output", tmp_path / "again")
    assert exported_texts(tmp_path / "again") == exported_texts(output)
    corpusmill("resubmit", output, *(word for key in settings_of(given) for word in ("--set", f"{key}=null")))
    check_run(output, PAGES[:200], quality_filters(["fineweb2"], IcuWords(), config))


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--filter", "c4,gopher_qualty"], "Did you mean gopher-quality?"),
        (["--filter", "fineweb2"], "Give --filter-config"),
        (["--filter", "fineweb", "--set", "filter.gopher_repetition.top_n_grams=2=0.2"], "is not n:threshold"),
        (["--filter", "fineweb", "--set", "filter.fineweb_quality.line_punct_thr=low"], "a number from -1 to 1"),
        (["--filter", "fineweb", "--set", "filter.gopher_quality.stop_words=the"], "would drop every document"),
    ],
)
def test_mistakes_are_refused(flags, message, source, tmp_path):
    result = run(source, tmp_path / "out", *ONE_JSONL, *flags, status=None)
    assert result.returncode != 0
    assert message in result.stderr


def test_what_no_filter_uses_gets_a_warning(source, config, tmp_path):
    for flags in (["--filter-config", config], ["--set", "filter.gopher_quality.min_doc_words=3"]):
        warnings = run(source, tmp_path / "out", *ONE_JSONL, "--filter", "c4", "--dry-run", *flags).stderr
        assert "no effect" in warnings


def test_a_config_reads_the_same_however_it_was_saved(config, tmp_path):
    settings = {"filter.config": str(config)}
    expected = findings(tmp_path, PAGES[:200], ["fineweb2"], settings)
    windows = "\ufeff" + CONFIG.replace("\n", " \r\n")
    for saved in (windows.encode(), windows.encode("utf-16-le"), gzip.compress(CONFIG.encode())):
        config.write_bytes(saved)
        assert findings(tmp_path, PAGES[:200], ["fineweb2"], settings) == expected


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("0.25", "0,25", "line 1: dup_line_frac needs a number"),
        ("language_score: 0.8\n", "", "language_score is missing"),
        ("new_line_ratio", "dup_line_frac", "line 12: the key dup_line_frac is unknown, or is there twice"),
        ("- - 7", "- - 0", "line 3: dup_n_grams needs a list of pairs"),
        ("- the", "- null", "with quotes around"),
        ("- the", "- thé", "not UTF-8"),
        ("'to'", "[to", "not valid YAML"),
        (CONFIG, "<html>", "not one YAML mapping"),
    ],
    ids=range(8),
)
def test_a_faulty_config_is_refused(old, new, message, source, config, tmp_path):
    config.write_bytes(CONFIG.replace(old, new).encode("latin-1"))
    result = run(source, tmp_path / "out", *ONE_JSONL, "--filter", "fineweb2", "--filter-config", config, status=None)
    assert result.returncode != 0
    assert str(config) in result.stderr
    assert message in result.stderr
