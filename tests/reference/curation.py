"""datatrove's own filters, given ICU's words and sentences: the oracle for cleaning."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import icu
from datatrove.utils.word_tokenizers import WordTokenizer


class IcuWords(WordTokenizer):  # type: ignore[misc]
    """Pass one as `language=`. Only the locale `el` differs from the root, by ending a sentence at `;`."""

    def __init__(self, locale: str = "") -> None:
        super().__init__()
        rules = icu.Locale(locale) if locale else icu.Locale.getRoot()
        self._words = icu.BreakIterator.createWordInstance(rules)
        self._sentences = icu.BreakIterator.createSentenceInstance(rules)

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
