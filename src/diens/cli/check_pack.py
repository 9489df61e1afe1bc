"""Say what a language pack lacks, and show how it rewrites a treebank."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from dataclasses import replace

from diens.corpus.preparation import marked
from diens.errors import InputError
from diens.evaluation.packs import describe, findings, lacks, rewritten, samples
from diens.formats import read_corpus
from diens.lang import load_language


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("pack", metavar="PACK", help="its folder, or a language's code")
    add("treebank", metavar="TREEBANK", nargs="?", help="a file, folder or glob with UD tags")
    add("--pronouns", metavar="SET", default="", help="for the samples; else the first neutral set")
    add("--samples", metavar="N", type=int, default=10, help="rewritten sentences to show")
    add("--seed", type=int, default=0, help="for drawing them")


def run(options: Namespace) -> None:
    if options.samples < 0:
        raise InputError("--samples cannot be negative")
    language = load_language(options.pack)
    missing, sections = list(lacks(language)), {}
    if options.treebank:
        # They count as the pack's language: an unfinished pack would otherwise be refused.
        documents = read_corpus(options.treebank, use="text")
        own = [replace(each, language=each.language or language.code) for each in documents]
        corpus, _ = marked(own, language)
        sections["Found"], more = findings(corpus, language)
        missing += more
        results = rewritten(corpus, language, options.pronouns)
        rules = Counter(change.rule for each in results for change in each.changes)
        if not rules["noun"]:
            missing.append("nouns.csv replaces no noun of this corpus")
        sections["Changed"] = [f"{rule} {count}" for rule, count in rules.most_common()]
        sections["Samples"] = list(samples(corpus, results, options.samples, options.seed))
    print(*describe(language), sep="\n")
    for title, lines in {"Missing": missing, **sections}.items():
        print(f"\n{title}")
        for line in lines or ["nothing"]:  # a terminal would obey a corpus's control characters
            print(" ", "".join(filter(str.isprintable, line)))
