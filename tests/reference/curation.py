"""datatrove's own filters, given ICU's words and sentences: the oracle for cleaning."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import icu
import yaml
from datatrove.data import Document
from datatrove.pipeline import filters
from datatrove.utils.word_tokenizers import WordTokenizer

# For each filter, by our name for it.
Arguments = dict[str, dict[str, Any]]

FILTERS = {
    "gopher-repetition": filters.GopherRepetitionFilter,
    "gopher-quality": filters.GopherQualityFilter,
    "c4": filters.C4QualityFilter,
    "fineweb-quality": filters.FineWebQualityFilter,
}
CHAINS: dict[str, Arguments] = {
    "fineweb": {
        "gopher-repetition": {},
        "gopher-quality": {},
        "c4": {"filter_no_terminal_punct": False},
        "fineweb-quality": {},
    },
    "fineweb2": {
        "gopher-repetition": {"dup_para_frac": 0, "dup_para_char_frac": 0, "dup_line_char_frac": 0},
        "fineweb-quality": {"short_line_thr": 1, "char_duplicates_ratio": 0.1},
        "gopher-quality": {},
    },
}
KEYS_FROM_CONFIG = {
    "gopher-repetition": ["dup_line_frac", "top_n_grams", "dup_n_grams"],
    "fineweb-quality": ["line_punct_thr", "new_line_ratio"],
    "gopher-quality": ["min_avg_word_length", "max_avg_word_length", "max_non_alpha_words_ratio", "stop_words"],
}


class IcuWords(WordTokenizer):  # type: ignore[misc]
    """Pass one as `language=`. Only the locale `el` differs from the root, by ending a sentence at `;`."""

    def __init__(self, locale: str = "") -> None:
        super().__init__()
        rules = icu.Locale(locale) if locale else icu.Locale.getRoot()
        self._words = icu.BreakIterator.createWordInstance(rules)
        self._sentences = icu.BreakIterator.createSentenceInstance(rules)
        # Until ICU has loaded its Japanese dictionary, it cuts text that starts with U+30FC in another way.
        self.word_tokenize("日本語")

    def __deepcopy__(self, memo: object) -> "IcuWords":
        """datatrove's executor copies its pipeline, and ICU's iterators cannot be copied."""
        return self

    @staticmethod
    def _pieces(iterator: Any, text: str) -> Iterator[str]:
        # ICU's offsets count UTF-16 units.
        units = icu.UnicodeString(text)
        iterator.setText(units)
        spans = pairwise([0, *iterator])
        if len(units) == len(text):
            return (text[start:end] for start, end in spans)
        return (str(units[start:end]) for start, end in spans)

    def word_tokenize(self, text: str) -> list[str]:
        return [word for piece in self._pieces(self._words, text) if (word := piece.strip())]

    def sent_tokenize(self, text: str) -> list[str]:
        return [sentence for piece in self._pieces(self._sentences, text) if (sentence := piece.strip())]

    def span_tokenize(self, text: str) -> list[tuple[int, int]]:
        spans, start = [], 0
        for piece in self._pieces(self._sentences, text):
            if piece.strip():
                spans.append((start, start + len(piece)))
            start += len(piece)
        return spans


def quality_filters(
    names: Sequence[str], language: Any, config: Path | None = None, given: Arguments | None = None
) -> list[tuple[str, Any]]:
    """What `--filter NAMES` stands for. `language` is an `IcuWords`, or a code for datatrove's own word tokenizer."""
    tuned: Arguments = {}
    if config:
        values = yaml.safe_load(config.read_text())
        values["stop_words"] = values.pop("stopwords")
        tuned = {name: {key: values[key] for key in keys} for name, keys in KEYS_FROM_CONFIG.items()}
    steps = []
    for chain in names:
        for name, fixed in CHAINS.get(chain, {chain: {}}).items():
            arguments = fixed | ({} if chain == "fineweb" else tuned.get(name, {})) | (given or {}).get(name, {})
            steps.append((name, FILTERS[name](language=language, **arguments)))
    return steps


def verdict(steps: Sequence[tuple[str, Any]], text: str) -> tuple[str, str]:
    """("dropped", our name for the reason), or ("kept", the text that is left)."""
    document = Document(text, "id")
    for name, step in steps:
        if (result := step.filter(document)) is not True:
            return "dropped", f"{name}.{result[1]}"
    return "kept", document.text
