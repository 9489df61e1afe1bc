"""A network with its tokenizer and card: create, load, save, predict."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar, cast

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor

from diens.core.code_version import code_version
from diens.core.devices import uses_bf16
from diens.core.files import atomic, fingerprint
from diens.core.spelling import fold
from diens.document import Document, Role, Token
from diens.errors import InputError
from diens.lang import Language
from diens.lang.lexicon import lexicon
from diens.lang.pronoun_sets import PronounSet
from diens.model.bert import open_bert
from diens.model.card import WEIGHTS, WORD_HEAD, Card, NetworkSettings, Task
from diens.model.decoding import decode
from diens.model.encoder import WordEncoder
from diens.model.frozen import OnDisk, pretrained_layers
from diens.model.inputs import InputMaker, Inputs
from diens.model.network import Network
from diens.model.prediction import Evidence, Prediction
from diens.model.stand_ins import read_as
from diens.model.subwords import Subwords
from diens.model.word_head import Encoded, WordHead, new_pronouns_in

logger = logging.getLogger(__name__)

# Finding a mention's edges costs time in proportion to its sentence, so longer ones are divided.
LONGEST_SENTENCE = 500
# Shows which dimensions of the encoder are large, and those are much the same for any text.
INT8_SAMPLE = (
    "Noor has been a doctor since May . She works with Tom , and he likes her plans . When they "
    "met in 2019 , nobody at the hospital knew that it would last , as Tom said later ."
)

N = TypeVar("N", bound=torch.nn.Module)


class Trained(Generic[N]):
    """Starts from the pretrained encoder; `load` adds what training changed."""

    task: ClassVar[Task]
    network_class: Callable[[Any, NetworkSettings], N]

    def __init__(
        self,
        card: Card,
        device: torch.device,
        subword_store: Path | None = None,
        trains: bool = True,
    ) -> None:
        """One that never `trains` starts faster, and has its adapters merged as they are loaded."""
        folder = card.encoder.folder()  # first, so that a download shows its progress
        self._trains = trains
        self.card = card
        self.device = device
        try:
            encoder = None if trains else open_bert(folder, card.model.layers)
            self.network = self.network_class(encoder or folder, card.model)
        except (OSError, ValueError, SafetensorError) as error:
            raise InputError(f"cannot load the encoder: {error}", card.encoder.name) from error
        if not trains:
            self.encoder.transformer.requires_grad_(False)
        elif card.training.adapter_rank:
            self.encoder.add_adapters(card.training.adapter_rank, card.training.frozen_layers)
        window = min(card.model.window, self.encoder.positions)
        self.inputs = InputMaker(Subwords(card.encoder, subword_store), window)
        self.network.to(device)
        self._bf16 = uses_bf16(card.training.precision, device)
        self._loaded: set[str] = set()
        self._pretrained_layers = 0

    @property
    def encoder(self) -> WordEncoder:
        return cast(WordEncoder, self.network.encoder)

    @classmethod
    def load(
        cls,
        folder: Path,
        device: torch.device,
        subword_store: Path | None = None,
        trains: bool = True,
    ) -> Self:
        card = Card.read(folder)
        card.require(cls.task, folder)
        model = cls(card, device, subword_store, trains)
        model.load_weights(folder)
        return model

    def load_weights(self, folder: Path) -> None:
        card = Card.read(folder)
        card.verify(folder)
        if not card.checksums and self.inputs.subwords.space:  # of format version 1
            logger.warning("%s learnt from words cut without their space; train it again", folder)
        try:
            weights = load_file(folder / WEIGHTS)
            missing = self.set_weights(
                weights if self._trains else self.encoder.merge_adapters(weights)
            )
        except (AttributeError, KeyError, OSError, RuntimeError, SafetensorError) as error:
            raise InputError(f"cannot load the weights: {error}", folder / WEIGHTS) from error
        if missing:
            raise InputError(f"the weights lack {missing[0]}", folder / WEIGHTS)
        self._pretrained_layers = pretrained_layers(weights)
        if self._trains:
            self._loaded |= weights.keys()

    def set_weights(self, weights: Mapping[str, Tensor]) -> list[str]:
        """Copy in `weights`, and name the ones that neither they nor the encoder supply."""
        missing, unknown = self.network.load_state_dict(weights, strict=False)
        if unknown:
            raise RuntimeError(f"the model has no place for {unknown[0]}")
        return [name for name in missing if not name.startswith("encoder.transformer.")]

    def weights(self) -> dict[str, Tensor]:
        """A copy of what differs from the pretrained encoder: trained now, or by a parent."""
        return {
            name: parameter.detach().to("cpu", copy=True)
            for name, parameter in self.network.named_parameters()
            if parameter.requires_grad or name in self._loaded
        }

    def save(self, folder: Path) -> None:
        with atomic(folder, durable=True) as temporary:
            temporary.mkdir()
            self._write(temporary)
            self.card.write(temporary)

    def _write(self, folder: Path) -> None:
        (folder / WEIGHTS).write_bytes(save(self.weights()))

    def round_frozen_weights(self) -> None:
        """In bf16, spare each call the rounding of the pretrained matrices that do not train."""
        for name, each in self.network.named_modules():
            is_frozen = type(each) is torch.nn.Linear and not each.weight.requires_grad
            if self._bf16 and is_frozen and f"{name}.weight" not in self._loaded:
                each.bfloat16()

    def share_frozen_layers(self, folder: Path) -> None:
        """With the other models that predict the same texts. A GPU is faster than the disk."""
        if self.device.type == "cpu" and self._pretrained_layers:
            layers = self.encoder.constant_layers = self._pretrained_layers
            code = code_version((f"{__name__}.Model",)), torch.__version__
            maker = fingerprint(self.card.encoder, layers, self._bf16, code)
            self.encoder.frozen_outputs = OnDisk(folder, maker)

    def use_int8(self) -> None:
        """Round the encoder's matrices to 8 bits. From then on it only predicts, on a CPU."""
        from diens.model.int8 import to_int8

        self._bf16 = False
        words = tuple(map(Token, INT8_SAMPLE.split()))
        inputs = self.inputs(Document("sample", words, (len(words),)))
        with self._predicting():
            to_int8(self.encoder.transformer, lambda: self.encoder(inputs))

    @contextmanager
    def _predicting(self) -> Iterator[None]:
        self.network.eval()
        with torch.no_grad(), torch.autocast(self.device.type, torch.bfloat16, self._bf16):
            yield


class _Read(NamedTuple):
    inputs: Inputs
    is_pronoun: Tensor  # [words], spelt as a third-person singular one, or found to be
    found: dict[int, Role]


class Model(Trained[Network]):
    """A resolver."""

    task = "coreference"
    network_class = Network
    word_head: WordHead | None = None
    finds = True  # pronouns that are neither known nor declared

    @cached_property
    def languages(self) -> dict[str, Language]:
        return self.card.packs

    def language_of(self, document: Document) -> Language:
        code = document.language or next(iter(self.languages))
        if code not in self.languages:
            raise InputError(
                f"document {document.label} is in the language '{code}', "
                f"and the model knows only {', '.join(self.languages)}"
            )
        return self.languages[code]

    def new_pronouns(self, words: list[str], language: Language) -> dict[int, Role]:
        return {}

    def load_word_head(self, folder: Path) -> None:
        if WORD_HEAD in self.card.checksums:
            self.word_head = WordHead(self.encoder.size).eval().to(self.device)
            self.word_head.load_state_dict(load_file(folder / WORD_HEAD))

    def encoded(self, document: Document, found: Mapping[int, Role]) -> Encoded:
        """What the word head reads."""
        with self._predicting():
            return self._encoded([document], [self._read(document, (), found)])[0]

    def read(self, document: Document, found: Mapping[int, Role] | None = None) -> Inputs:
        """`found` are its new pronouns, if they are known."""
        return self._read(document, (), found).inputs

    def predict(self, document: Document, declared: Sequence[PronounSet] = ()) -> Prediction:
        """As a study has it: the paper's plain decoding."""
        if not document.tokens:
            return Prediction((), ())
        inputs, is_pronoun, _ = self._read(_with_short_sentences(document), declared)
        inputs = inputs.to(self.device)
        with self._predicting():
            heads = self.network.heads(inputs, is_pronoun.to(self.device), self.encoder(inputs))
        return decode(heads, by_cluster=self.card.model.decoding == "cluster")

    def evidence(
        self, documents: Sequence[Document], declared: Sequence[PronounSet] = ()
    ) -> list[Evidence]:
        """The documents are encoded at once, so give one long one or several short ones."""
        filled = {n: _with_short_sentences(each) for n, each in enumerate(documents) if each.tokens}
        with self._predicting():
            found = dict(zip(filled, self._evidence(list(filled.values()), declared), strict=True))
        return [found.get(n, Evidence()) for n in range(len(documents))]

    def _evidence(
        self, texts: list[Document], declared: Sequence[PronounSet]
    ) -> Iterator[Evidence]:
        """A text in which the word head sees new pronouns is read again, with their stand-ins."""
        first = [self._read(each, declared) for each in texts]
        for text, read, encoded in zip(texts, first, self._encoded(texts, first), strict=True):
            words = self.word_head.classes(encoded) if self.word_head else None
            known, language = read.is_pronoun.tolist(), self.language_of(text)
            new = new_pronouns_in(text.words, words, known, language) if words else {}
            if new and self.finds:
                read = self._read(text, declared, read.found | new)
                [encoded] = self._encoded([text], [read])
                words = self.word_head.classes(encoded) if self.word_head else None
            given = read.inputs.to(self.device), read.is_pronoun.to(self.device), encoded.vectors
            yield Evidence(self.network.heads(*given), read.found, words)

    def _encoded(self, texts: list[Document], read: list[_Read]) -> list[Encoded]:
        vectors = self.encoder.together([each.inputs.to(self.device) for each in read])
        parts = zip(texts, vectors, read, strict=True)
        return [
            Encoded.of(text.words, own, each.inputs.word.bincount()) for text, own, each in parts
        ]

    def _read(
        self,
        document: Document,
        declared: Sequence[PronounSet],
        given: Mapping[int, Role] | None = None,
    ) -> _Read:
        words, language = document.words, self.language_of(document)
        found = self.new_pronouns(words, language) if given is None else dict(given)
        inputs = self.inputs(document, read_as(words, self.card, language, declared, found))
        # Not the pack's neopronouns, which must stay unseen.
        known = {*language.sets_of("gendered", "neutral"), *declared}
        spelt = lexicon(language, tuple(declared)).forms
        forms = {word for word, form in spelt.items() if form.sets & known}
        is_pronoun = [at in found or fold(word) in forms for at, word in enumerate(words)]
        return _Read(inputs, torch.tensor(is_pronoun), found)


def _with_short_sentences(document: Document) -> Document:
    ends = (
        min(cut + LONGEST_SENTENCE, end)
        for start, end in document.sentences
        for cut in range(start, end, LONGEST_SENTENCE)
    )
    return replace(document, sentence_ends=tuple(ends))
