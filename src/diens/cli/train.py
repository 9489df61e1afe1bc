"""Train one model, outside the workflow. Run it again to resume after an interruption."""

import logging
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from diens.document import Document
from diens.errors import InputError
from diens.files import refuse_existing

if TYPE_CHECKING:
    from diens.model.card import Card
    from diens.study.config import Config

logger = logging.getLogger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("corpus", metavar="CORPUS", help="a file, folder or glob")
    add("-o", "--output", metavar="MODEL", type=Path, required=True, help="a new folder")
    add("--dev", metavar="F", help="a corpus that picks the best epoch; else the last is kept")
    add("--method", choices=["none", "cda", "delex", "any"], default="none", help="how to debias")
    add("--from", dest="parent", metavar="MODEL", type=Path, help="go on from this model")
    add("--config", metavar="F", type=Path, help="a study's config, for its settings")
    add("--encoder", help="a Hugging Face id or a folder")
    add("--epochs", type=_positive)
    add("--seed", type=_seed)


def run(options: Namespace) -> None:
    from diens.model.card import Card
    from diens.study.config import Config
    from diens.study.loading import read_config

    output = options.output.resolve()
    refuse_existing(options.output)
    inherited = Card.read(options.parent) if options.parent else None
    if inherited:
        inherited.require("coreference", options.parent)
    default = {"name": "model", "language": inherited.language if inherited else "nl"}
    config = read_config(options.config) if options.config else Config.model_validate(default)
    if inherited and inherited.language != config.language:
        raise InputError(f"its language is not that of {options.parent}", options.config)
    if inherited and inherited.any_pronoun and options.method != "any":
        logger.warning("without --method any, the new model will not find new pronouns")
    version = config.version_for(options.method)
    card = _card(options, config, inherited)
    read = "regular" if card.any_pronoun else version  # that method rewrites while it trains
    documents = _prepared(options.corpus, [read], config, card.training.singletons)[read]
    scored = ["regular", *config.experiments.evaluation.sets, "unseen"]
    dev = _prepared(options.dev, [version, *scored], config) if options.dev else {}

    from diens.study.code_version import code_version
    from diens.training.job import train

    card = train(
        card,
        documents,
        dev.get(version, []),
        output,
        checkpoints=output.with_name(f"{output.name}.checkpoints"),
        start_from=options.parent,
        code_version=code_version("train_any" if card.any_pronoun else "train"),
    )
    logger.info("saved epoch %d in %s", card.best_epoch, options.output)
    if dev:
        _score_for_card(output, {name: dev[name] for name in scored if name in dev})


def _score_for_card(folder: Path, dev: dict[str, list[Document]]) -> None:
    from diens.metrics import score
    from diens.model.description import write_description
    from diens.report.scoring import metric_values
    from diens.resolver import Resolver

    logger.info("scoring %s on dev, for the model card", ", ".join(dev))
    resolver = Resolver.load(folder)
    rows = [
        {"split": "dev", "test_set": name, "metric": metric, "value": value}
        for name, key in dev.items()
        for metric, value in metric_values(
            score(key, list(map(resolver.annotate, key)), language=resolver.language)
        ).items()
    ]
    write_description(folder, rows)


def _prepared(
    source: str, versions: list[str], config: "Config", singletons: bool = False
) -> dict[str, list[Document]]:
    """The first version, and the others if the corpus has the tags for them."""
    from diens.corpus.clusters import drop_singletons
    from diens.corpus.passages import cut_passages
    from diens.formats import read_corpus
    from diens.rewrite import mark_pronouns
    from diens.study.versions import make_version

    documents = (mark_pronouns(each, config.language) for each in read_corpus(source))
    passages = cut_passages(documents, config.corpus.passage_words)
    passages = passages if singletons else list(map(drop_singletons, passages))
    if not any(len(cluster) > 1 for passage in passages for cluster in passage.clusters):
        raise InputError("has no cluster of two or more mentions", source)
    prepared: dict[str, list[Document]] = {}
    for version in dict.fromkeys(versions):
        try:
            rewritten = make_version(passages, version, config.rewriting, config.language)
        except InputError as error:
            if not prepared:
                raise error.in_file(source) from error
            logger.warning(
                "%s has no tags, so the model card gets no score per pronoun set", source
            )
            break
        prepared[version] = [each.document for each in rewritten]
    return prepared


def _card(options: Namespace, config: "Config", parent: "Card | None") -> "Card":
    """Flags go before the config, and that before the model that training goes on from."""
    from diens.formats.sources import corpus_files
    from diens.model.card import Card
    from diens.model.source import EncoderSource
    from diens.study.preparation import corpus_names

    if parent:
        if options.encoder:
            raise InputError("--from brings its own encoder; leave out --encoder")
        encoder, model = parent.encoder, parent.model
        if model.model_copy(update=config.model.model_dump(exclude_unset=True)) != model:
            raise InputError(
                f"its model settings are not those of {options.parent}", options.config
            )
        training = parent.training.model_copy(update=config.training.model_dump(exclude_unset=True))
    else:
        pinned = (
            (options.encoder, None)
            if options.encoder
            else (config.encoder, config.encoder_revision)
        )
        encoder, model, training = EncoderSource.find(*pinned), config.model, config.training
    if options.epochs:
        key = "continual_epochs" if options.parent else "epochs"
        training = training.model_copy(update={key: options.epochs})
    seed = config.seeds[0] if options.seed is None else options.seed
    return Card(
        language=config.language,
        encoder=encoder,
        model=model,
        training=training,
        any_pronoun=config.any_pronoun if options.method == "any" else None,
        repair_agreement=config.rewriting.repair_agreement,
        seed=seed,
        corpora=corpus_names(corpus_files(options.corpus)),
        trained_on=config.version_for(options.method),
    )


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"'{text}' is not a whole number above 0")
    return int(text)


def _seed(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**32:
        raise ArgumentTypeError(f"'{text}' is not a whole number from 0 to {2**32 - 1}")
    return int(text)
