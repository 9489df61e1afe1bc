"""Train one model, outside the workflow. Run it again to resume after an interruption."""

import logging
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from diens.core.clusters import drop_singletons
from diens.core.files import barred_by, barring, refuse_existing, write_text
from diens.corpus.passages import cut_passages
from diens.corpus.preparation import read_marked
from diens.corpus.split import files_by_split
from diens.document import Document
from diens.errors import InputError
from diens.evaluation.description import description
from diens.formats.sources import Source, corpus_files, place_of
from diens.lang import load_language
from diens.model.card import DESCRIPTION, Card
from diens.model.hub import bundled_language, model_folder
from diens.model.source import EncoderSource
from diens.rewrite.versions import make_version
from diens.study.config import Config
from diens.study.loading import read_config
from diens.study.sources import corpus_names
from diens.tagging import models

logger = logging.getLogger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("corpus", metavar="CORPUS", help="a file, folder or glob")
    add("-o", "--output", metavar="MODEL", type=Path, required=True, help="a new folder")
    add("--dev", metavar="F", help="a corpus that picks the best epoch; else the last is kept")
    add("--method", choices=["none", "cda", "delex", "any"], default="none", help="how to debias")
    add("--from", dest="parent", metavar="MODEL", help="go on from this model")
    add("--config", metavar="F", type=Path, help="a study's config, for its settings")
    add("--encoder", help="a Hugging Face id or a folder")
    add("--language", help="a code or a pack's folder")
    add("--epochs", type=_positive, help="how many passes over the corpus")
    add("--seed", type=_seed, help="for the first weights and the order of the documents")


def run(options: Namespace) -> None:
    output = options.output.resolve()
    refuse_existing(options.output)
    start = model_folder(options.parent) if options.parent else None
    parent = Card.read(start) if start else None
    if parent and parent.any_pronoun and options.method != "any":
        logger.warning("without --method any, the new model will not find new pronouns")
    if published := files_by_split(corpus_files(options.corpus)):
        logger.info("%s has a split of its own: training on its train files", options.corpus)
        options.corpus, options.dev = published["train"], options.dev or published.get("dev")
    config = _config(options, parent)
    trained_on = config.version_for(options.method)
    read = "regular" if options.method == "any" else trained_on  # that method rewrites as it trains
    documents = _prepared(options.corpus, [read], config, options.method, "train")[read]
    scored = ["regular", *config.experiments.evaluation.sets, *config.pack.unseen]
    versions = [trained_on, *scored]
    dev = _prepared(options.dev, versions, config, options.method, "dev") if options.dev else {}

    # Only now, so that wrong input is refused without waiting for a download or for torch.
    card = _card(options, config, parent)
    from diens.core.devices import named_device
    from diens.evaluation.scoring import Rows
    from diens.model.any_pronoun import load_resolver
    from diens.training import job, trainer_for

    barred = barred_by(
        [*corpus_files(options.corpus), *(start.glob("*.*") if start else ())], output
    )
    with barring(barred):
        card = job.train(
            card,
            trainer_for(options.method),
            documents,
            dev.get(card.trained_on, []),
            output,
            checkpoints=output.with_name(f"{output.name}.checkpoints"),
            start_from=start,
        )
    logger.info("saved epoch %d in %s", card.best_epoch, options.output)
    rows = Rows(config.pack)
    if scored := [name for name in scored if name in dev]:
        logger.info("scoring %s on dev, for the model card", ", ".join(scored))
        model = load_resolver(output, named_device("auto"))
        for name in scored:
            rows.add({}, "dev", name, dev[name], list(map(model.predict, dev[name])))
    scores = rows.tables()["scores"].to_pylist()
    with barring(barred):
        write_text(description(card, [config.pack], scores), output / DESCRIPTION)


def _config(options: Namespace, parent: Card | None) -> Config:
    """Flags go before the config, and that before the model that training goes on from."""
    if options.config:
        config = read_config(options.config, options.language)
    else:
        named = options.language or (parent and bundled_language(options.parent))
        named = named or (parent.languages[0] if parent else None)
        language = load_language(named or read_marked(options.corpus, None, tag=False)[1])
        config = Config.model_validate({"name": "model", "language": language.source})
    if options.language and load_language(options.language).code != config.pack.code:
        raise InputError(f"its language is not {options.language}", options.config)
    model, training = config.model, config.training
    if parent:
        if options.encoder:
            raise InputError("--from brings its own encoder; leave out --encoder")
        if config.pack.code not in parent.packs:
            raise InputError(f"its language is not that of {options.parent}", options.config)
        model = parent.model.model_copy(update=model.model_dump(exclude_unset=True))
        training = parent.training.model_copy(update=training.model_dump(exclude_unset=True))
        if model != parent.model:
            raise InputError(
                f"its model settings are not those of {options.parent}", options.config
            )
    if options.epochs:
        key = "continual_epochs" if parent else "epochs"
        training = training.model_copy(update={key: options.epochs})
    if config.mix:
        raise InputError(
            "a mix of corpora is trained by the workflow: use `diens run`", options.config
        )
    return config.model_copy(update={"model": model, "training": training})


def _card(options: Namespace, config: Config, parent: Card | None) -> Card:
    name = options.encoder or config.encoder
    seed = config.seeds[0] if options.seed is None else options.seed
    return Card(
        encoder=parent.encoder if parent else EncoderSource.find(name, config.revision_of(name)),
        languages=(config.pack.source,),
        corpora=corpus_names(corpus_files(options.corpus), config.pack),
        **config.card_settings(options.method, seed),
    )


def _prepared(
    source: Source, versions: list[str], config: Config, method: str, split: str
) -> dict[str, list[Document]]:
    """The first version, and the others if the corpus has the tags for them."""
    pack, place = config.pack, place_of(corpus_files(source))
    documents, _ = read_marked(source, pack, tag=method != "none" or models.is_installed(pack))
    if not all(map(pack.grammar.is_tagged, documents)):
        logger.warning("%s has no tags and there is no tagger: heads are found without", place)
        versions = versions[:1]
    passages = cut_passages(documents, config.corpus.passage_words, config.corpus.word_limit)
    passages = list(map(drop_singletons, passages))
    if not any(len(cluster) > 1 for passage in passages for cluster in passage.clusters):
        raise InputError("has no cluster of two or more mentions", place)
    made = {v: make_version(passages, pack, **config.version_settings(v, split)) for v in versions}
    return {version: [each.document for each in own] for version, own in made.items()}


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"'{text}' is not a whole number above 0")
    return int(text)


def _seed(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**32:
        raise ArgumentTypeError(f"'{text}' is not a whole number from 0 to {2**32 - 1}")
    return int(text)
