"""The quality filters on one core, against datatrove with ICU's words and with its own."""

import json
import random
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import CORPUS, ROOT, measure, print_table

PROBE = ROOT / "build" / "tests" / "quality-probe"
WEB = CORPUS.parent / "web"
# HPLT's name, FineWeb-2's name, and whether datatrove's word tokenizer needs nothing but spaCy.
LANGUAGES = [
    ("deu_Latn", "deu_Latn", True),
    ("fin_Latn", "fin_Latn", True),
    ("nno_Latn", "nno_Latn", True),
    ("rus_Cyrl", "rus_Cyrl", True),
    ("ara_Arab", "arb_Arab", True),
    ("kor_Hang", "kor_Hang", False),
    ("tha_Thai", "tha_Thai", False),
    ("zho_Hans", "cmn_Hani", False),
]


def our_seconds(source: Path, settings: dict[str, Any]) -> float:
    """The median of five processes."""
    runs = [json.loads(measure([PROBE, "time", source, json.dumps(settings)]).output) for _ in range(5)]
    return float(sorted(run["seconds"] for run in runs)[2])


def peer_run(texts: list[str], chain: str, language: Any, config: Path | None) -> tuple[float, list[bool]]:
    from reference.curation import quality_filters, verdict

    steps = quality_filters([chain], language, config)
    verdict(steps, "The tokenizer is loaded here, and that is not timed.")
    started = time.process_time()
    kept = [verdict(steps, text)[0] == "kept" for text in texts]
    return time.process_time() - started, kept


def compare(folder: Path, files: list[Path], config: Path | None, stock: str | None) -> list[str]:
    from reference import hplt
    from reference.curation import IcuWords

    texts = [record["text"] for path in files for record in hplt.read_records(path)]
    (source := folder / "texts.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    megabytes = sum(len(text.encode()) for text in texts) / 1e6
    chain = "fineweb2" if config else "fineweb"
    settings = {"filter.names": [chain], "filter.config": str(config or "")}
    ours = our_seconds(source, settings)
    findings = measure([PROBE, "judge", source, json.dumps(settings)]).output.split("\n")[:-1]
    kept = [isinstance(json.loads(finding), str) for finding in findings]
    oracle, kept_by_oracle = peer_run(texts, chain, IcuWords(), config)
    assert kept == kept_by_oracle
    row = [f"`{chain}`", f"{len(texts):,}", f"{sum(kept) / len(kept):.1%}", f"{megabytes / ours:.0f}"]
    row.append(f"{megabytes / oracle:.2f} ({oracle / ours:.0f}x)")
    if not stock:
        return [*row, "", "", ""]
    seconds, kept_by_stock = peer_run(texts, chain, stock, config)
    pairs = list(zip(kept, kept_by_stock, strict=True))
    shares = [f"{pairs.count(pair) / len(pairs):.1%}" for pair in [(True, False), (False, True)]]
    return [*row, f"{megabytes / seconds:.2f} ({seconds / ours:.0f}x)", *shares]


def quality(folder: Path) -> None:
    rows = [["Text", "Chain", "Documents", "Kept", "Ours", "datatrove, ICU's words", "datatrove, its own words"]]
    rows[0] += ["Only we keep", "Only it keeps"]
    rows.append(["English pages", *compare(folder, sorted(WEB.glob("*.jsonl.zst")), None, "eng")])
    for name, code, has_spacy in LANGUAGES:
        files, config = [WEB / "hplt2" / f"{name}.jsonl.zst"], WEB / "fineweb2" / f"{code}.yml"
        rows.append([name, *compare(folder, files, config, code if has_spacy else None)])
    print_table("Quality filters: MB of text for each second of CPU, and decisions", rows)


def long_texts(kind: str) -> Iterator[str]:
    draw = random.Random(0)
    words = ["".join(draw.choices("etaoinshrdlu", k=draw.randint(2, 8))) for _ in range(50000)] + ["the", "of"] * 999
    while True:
        if kind == "Lines of random words":
            yield "".join(" ".join(draw.choices(words, k=15)) + ".\n" for _ in range(1000))
        elif kind == "Chinese without spaces":
            yield "".join(draw.choices("的一是不了人我在有他这中大来上国个到说们，。", k=30000))
        else:
            yield {"One word, repeated": "word ", "One letter, repeated": "a", "Line ends": "\n"}[kind] * 10000


def long_documents(folder: Path) -> None:
    """The limits are lifted, so that a document meets the later rules too."""
    repetition = {"top_n_grams": "2:9,3:9,4:9", "dup_n_grams": "5:1,6:1,7:1,8:1,9:1,10:1"}
    repetition_off = {"dup_line_frac": 1, "dup_line_char_frac": 1}
    quality_off = ["min_doc_words", "max_doc_words", "min_avg_word_length", "max_avg_word_length", "min_stop_words"]
    settings: dict[str, Any] = {"filter.names": ["fineweb"]}
    settings |= {f"filter.gopher_repetition.{key}": value for key, value in (repetition | repetition_off).items()}
    settings |= {f"filter.gopher_quality.{key}": 0 for key in quality_off}
    rows = [["Document", "10 MB: seconds", "Peak MB", "100 MB: seconds", "Peak MB"]]
    kinds = [
        "Lines of random words",
        "One word, repeated",
        "One letter, repeated",
        "Line ends",
        "Chinese without spaces",
    ]
    for kind in kinds:
        rows.append([kind])
        for size in (10**7, 10**8):
            with (source := folder / "long.jsonl").open("w") as file:
                file.write('{"text": "')
                parts, written = long_texts(kind), 0
                while written < size:
                    written += len((part := next(parts)).encode())
                    file.write(json.dumps(part, ensure_ascii=False)[1:-1])
                file.write('"}\n')
            measured = measure([PROBE, "time", source, json.dumps(settings)])
            rows[-1] += [f"{json.loads(measured.output)['seconds']:.2f}", f"{measured.peak_mb:.0f}"]
    print_table("Quality filters on one long document; the memory includes the reader's", rows)
