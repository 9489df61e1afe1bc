import pytest
import torch
from tiny import DOCUMENTS

from diens.model.source import EncoderSource
from diens.model.subwords import Subwords


def test_stored_words_need_no_tokenizer_and_a_damaged_store_does_no_harm(tiny_encoder, tmp_path):
    encoder, words = EncoderSource.find(str(tiny_encoder)), DOCUMENTS[0].words
    first = Subwords(encoder, tmp_path)
    first.add(words)

    def again():
        later = Subwords(encoder, tmp_path)
        later.add(words)
        assert (later.frame, [later[w] for w in words]) == (first.frame, [first[w] for w in words])
        return "_tokenizer" in vars(later)

    assert not again()
    (stored,) = tmp_path.rglob("*.json")
    stored.write_bytes(stored.read_bytes()[:-9])
    assert again()
    assert not again()


def test_int8_moves_the_word_vectors_only_a_little(untrained):
    model = untrained()
    inputs = model.inputs(DOCUMENTS[0])
    exact = model.network.encoder(inputs).detach()
    model.use_int8()
    with torch.no_grad():
        rounded = model.network.encoder(inputs)
    assert not rounded.equal(exact)
    assert rounded.numpy() == pytest.approx(exact.numpy(), abs=0.01)
