"""datatrove's simplified words and n-grams, given ICU's words: the oracle for near-duplicates and contamination."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from datatrove.pipeline.decont import NGramsDecontConfig, NGramsDecontFilter
from datatrove.utils.text import ngrams, simplify_text

from reference.curation import IcuWords

WORDS = IcuWords()


def simple_words(text: str) -> list[str]:
    return WORDS.word_tokenize(simplify_text(text))


def shingles(text: str, words: int = 5) -> set[str]:
    return {" ".join(run) for run in ngrams(simple_words(text), words)}


def jaccard(one: set[str], other: set[str]) -> float:
    """A text without shingles is like no other."""
    shared = len(one & other)
    return shared / (len(one) + len(other) - shared) if shared else 0.0


def link_probability(similarity: float, buckets: int = 14, hashes_per_bucket: int = 8) -> float:
    return 1 - (1 - similarity**hashes_per_bucket) ** buckets


def contamination_filter(evaluation_texts: Iterable[str], folder: Path, words: int = 12) -> Any:
    """datatrove's own, with an index of whole texts in the new `folder`. As ours, it lacks runs without a letter."""
    folder.mkdir()
    config = NGramsDecontConfig(n_grams=words)
    step = NGramsDecontFilter(str(folder), config, language=WORDS)
    runs = {run for text in evaluation_texts for run in shingles(text, words) if any(map(str.isalpha, run))}
    np.array(list(map(step.hash_func, runs)), config.hash_config.np_descr).tofile(folder / "set.index.hashes")
    step.load_index_hashes()
    return step
