"""datatrove's simplified words and n-grams, given ICU's words: the oracle for near-duplicates and contamination."""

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
