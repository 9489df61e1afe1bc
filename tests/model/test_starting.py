import pytest
import torch
import transformers
from tiny import DOCUMENTS

from diens.model.bert import open_bert
from diens.model.int8 import Int8Linear
from diens.model.source import EncoderSource
from diens.model.subwords import Subwords
from diens.model.unpadded import run_layers


@pytest.mark.parametrize("kind", ["Bert", "XLMRoberta"])
@torch.no_grad()
def test_mapped_weights_compute_what_transformers_does(kind, tmp_path):
    sizes = {"hidden_size": 8, "intermediate_size": 12, "num_attention_heads": 2}
    config = getattr(transformers, f"{kind}Config")(vocab_size=20, num_hidden_layers=2, **sizes)
    whole = getattr(transformers, f"{kind}ForMaskedLM")(config).eval()
    torch.manual_seed(0)
    for each in whole.parameters():
        each.normal_()
    whole.save_pretrained(tmp_path)
    own, ids = open_bert(tmp_path), torch.tensor([[0, 7, 9, 4, 2]])
    found = run_layers(own.encoder.layer, own.embeddings(ids)[0], [5])
    assert torch.allclose(found, whole.base_model(ids).last_hidden_state[0], atol=1e-4)
    config.hidden_act = "relu"
    config.save_pretrained(tmp_path)
    assert open_bert(tmp_path) is None


def test_a_saved_tokenizer_cuts_as_the_built_one(tiny_encoder, tmp_path, monkeypatch):
    monkeypatch.setattr("diens.model.tokenizer.WORTH_SAVING", 0)
    monkeypatch.setattr("diens.model.tokenizer.HF_ASSETS_CACHE", tmp_path)
    words = [*DOCUMENTS[0].words, "[SEP]", "🎉", "\u200b"]

    def cut():
        own = Subwords(EncoderSource.find(str(tiny_encoder)))
        own.add(words)
        return own.frame, [own[word] for word in words]

    built = cut()
    [saved] = tmp_path.rglob("*.jsonl")
    saved.write_bytes(saved.read_bytes()[:-9])
    assert cut() == built
    monkeypatch.setattr("transformers.AutoTokenizer.from_pretrained", None)
    assert cut() == built


@pytest.mark.parametrize("threads", [1, 3])
def test_a_row_in_8_bits_does_not_depend_on_the_others(threads, monkeypatch):
    monkeypatch.setattr("torch.get_num_threads", lambda: threads)
    torch.manual_seed(0)
    linear, rows = torch.nn.Linear(64, 16), torch.randn(2, 250, 64)
    rows[1, 0], rows[1, 1] = 1000 * rows[1, 0], 0
    rounded = Int8Linear(linear, torch.randn(40, 64))
    assert rounded(rows)[0, :2].equal(rounded(rows[0, :2]))
    assert torch.allclose(rounded(rows)[:, 1:], linear(rows)[:, 1:], atol=0.04)


@pytest.mark.parametrize("kind", ["large mean", "large spread", "after GELU"])
def test_8_bits_are_spent_on_the_range_that_the_input_has(kind):
    torch.manual_seed(0)
    linear, rows = torch.nn.Linear(256, 64), torch.randn(300, 256)
    if kind == "after GELU":
        rows = torch.nn.functional.gelu(rows)
        rows[:, 0], linear.weight.data[:, 0] = 20, 0
    else:
        rows[:, 0] = 100 + rows[:, 0] if kind == "large mean" else 100 * rows[:, 0]
        linear.weight.data[:, 0] /= 100
    sample, rows = rows.split([50, 250])
    step = rows.abs().amax(dim=1, keepdim=True) / 127
    plainly = linear((rows / step).round() * step) - linear(rows)
    assert (Int8Linear(linear, sample)(rows) - linear(rows)).norm() < 0.7 * plainly.norm()
