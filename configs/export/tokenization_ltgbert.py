"""corpusmill copies this file into the export of a model that was trained with a SentencePiece tokenizer."""

from typing import Any

from transformers.tokenization_utils_sentencepiece import SentencePieceBackend


class LtgbertSentencePieceTokenizer(SentencePieceBackend):
    """Heeds `do_lower_case`, which the base class does not."""

    def _tokenize(self, text: str, **kwargs: Any) -> Any:
        return super()._tokenize(text.lower() if self.init_kwargs.get("do_lower_case") else text, **kwargs)
