"""Fixtures for tests that need a tokenizer of some kind, but no download."""

import pytest
import sentencepiece
from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, trainers

from support import prose


class Trained:
    def __init__(self, tokenizer, folder):
        self.path = folder / "tokenizer.json"
        tokenizer.save(str(self.path))
        tokenizer.encode_special_tokens = True
        self.tokenizer = tokenizer
        self.eos = tokenizer.token_to_id("<|endoftext|>")

    def __call__(self, text):
        return self.tokenizer.encode(text, add_special_tokens=False).ids


@pytest.fixture(scope="session")
def gpt(tmp_path_factory):
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    tokenizer.train_from_iterator(prose(200), trainers.BpeTrainer(vocab_size=700, initial_alphabet=alphabet))
    tokenizer.add_special_tokens(["<|endoftext|>"])
    return Trained(tokenizer, tmp_path_factory.mktemp("gpt"))


@pytest.fixture(scope="session")
def bert(tmp_path_factory):
    tokenizer = Tokenizer(models.WordPiece())
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    texts = [*prose(200), *["οδος οδοσ i̇ 한국어 ǆ ß"] * 50]
    tokenizer.train_from_iterator(texts, trainers.WordPieceTrainer(vocab_size=500, special_tokens=["[UNK]"]))
    return Trained(tokenizer, tmp_path_factory.mktemp("bert"))


@pytest.fixture(scope="session")
def llama(tmp_path_factory):
    path = tmp_path_factory.mktemp("llama") / "small.model"
    with path.open("wb") as file:
        options = {"model_type": "bpe", "vocab_size": 600, "byte_fallback": True, "minloglevel": 2}
        sentencepiece.SentencePieceTrainer.train(sentence_iterator=iter(prose(200)), model_writer=file, **options)
    return path
