"""Label people's names with a Hugging Face model for named entities."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from diens.document import Document
from diens.errors import InputError


def with_names(documents: Iterable[Document], name: str) -> Iterator[Document]:
    """Its labels replace the documents' own. A word has the label of its first subword."""
    import torch
    from transformers import AutoModelForTokenClassification, AutoTokenizer

    from diens.core.devices import uses_bf16

    try:
        tokenizer = AutoTokenizer.from_pretrained(name)
        model = AutoModelForTokenClassification.from_pretrained(name).eval()
    except (OSError, ValueError) as error:
        raise InputError(f"cannot load the labeller '{name}': {error}") from error
    bf16 = uses_bf16("auto", torch.device("cpu"))
    for document in documents:
        given = tokenizer(
            document.words,
            is_split_into_words=True,
            truncation=True,
            padding=True,
            return_overflowing_tokens=True,
            return_tensors="pt",
        )
        with torch.no_grad(), torch.autocast("cpu", torch.bfloat16, bf16):
            best = model(given.input_ids, given.attention_mask).logits.argmax(dim=2).tolist()
        labels: dict[int, str] = {}
        for row, own in enumerate(best):
            for at, label in zip(given.word_ids(row), own, strict=True):
                labels.setdefault(at, model.config.id2label[label])
        labels = {at: label for at, label in labels.items() if label != "O"}
        tokens = (replace(t, named_entity=labels.get(n, "")) for n, t in enumerate(document.tokens))
        yield replace(document, tokens=tuple(tokens))
