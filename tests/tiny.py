"""A tiny, randomly initialised encoder, and a few documents to train it on."""

from diens.core.clusters import drop_singletons
from diens.core.files import RESOURCES
from diens.formats import read_corpus


def make_encoder(folder):
    import torch
    from tokenizers import Tokenizer, models, pre_tokenizers, processors
    from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

    words = {word for document in read_corpus(RESOURCES / "sample") for word in document.words}
    letters = sorted({letter for word in words for letter in word} | set("_<>"))
    whole = sorted(word for word in words if word.isalpha() and len(word) > 1)
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *letters, *(f"##{c}" for c in letters), *whole]
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, unk_token="[UNK]", pad_token="[PAD]"
    ).save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=128,
    )
    BertModel(config).save_pretrained(folder)
    return folder


def sample(count):
    """The first documents of the bundled news."""
    return read_corpus(RESOURCES / "sample" / "news.inline")[:count]


DOCUMENTS = [drop_singletons(document) for document in sample(3)]
