"""An audit of writing, from the prompts to the report."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd
from tqdm import tqdm

from diens.audit.folder import REPLIES, claimed
from diens.audit.writing.prompts import Prompt, prompts
from diens.audit.writing.reporting import write_results
from diens.audit.writing.verdict import Standing
from diens.audit.writing.writers import Writer, as_model
from diens.errors import InputError
from diens.evaluation.judging import judge, measured_errors
from diens.lang import Named, load_language
from diens.llm import Cached, NoReply, Reply
from diens.model.hub import LARGE
from diens.report.verdict import THRESHOLD, worst
from diens.resolver.resolver import Resolver

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class WritingAudit:
    """What an audit of writing found.

    Attributes:
        answer: For each model a sentence, which begins with PASS, FAIL or CANNOT TELL.
        summary: The shares of each outcome and the gaps, as Markdown.
        replies: A row for each, with its prompt and `outcome`.
    """

    answer: str
    summary: str
    replies: pd.DataFrame
    _standings: Sequence[Standing] = field(repr=False)

    def verdict(self, points: float) -> str:
        """FAIL if any model fails; else CANNOT TELL if that holds for any; else PASS."""
        return worst(each.verdict(points) for each in self._standings)


def audit_writing(
    model: Writer | Mapping[str, Writer],
    output: str | Path,
    *,
    language: Named,
    source: str | None = None,
    pronouns: Sequence[str] | None = None,
    limit: int | None = None,
    resume: bool = False,
    keep_going: bool = False,
    fail_above: float = THRESHOLD,
    force: bool = False,
    device: str = "auto",
) -> WritingAudit:
    """Ask `model` to write about people with each pronoun set, and judge its replies.

    Args:
        model: An `Endpoint`, a `LocalModel`, a `Command`, or a function from a prompt to a reply;
            or several by name.
        source: `tango`, for those prompts in place of the language's own.
        pronouns: The sets to test, besides the gendered ones.
        limit: Take a fixed sample of this many prompts for each set.
        resume: Reuse the replies that `output` has.
        keep_going: Leave out the items for which a request gets no answer.
        device: Where the judge runs.

    Raises:
        InputError: A request gets no answer, or another audit is using `output`.
    """
    pack, folder = load_language(language), Path(output)
    asked = prompts(source, pack, pronouns, limit)
    texts = [each.text for each in asked]
    given = model if isinstance(model, Mapping) else {"system": model}
    models = {name: Cached(as_model(each), folder / REPLIES, name) for name, each in given.items()}
    errors, resolver = (
        measured_errors(LARGE, pack),
        Resolver.load(LARGE, language=pack, device=device),
    )
    with claimed(folder, (), (), force=force):
        tables, standings = [], []
        for name, cached in models.items():
            logger.info("%s: %d requests to make", cached.model, cached.start(texts, resume=resume))
            answered = _answered(asked, cached.ask(texts), keep_going)
            rows = pd.DataFrame(
                {"model": name, **each._asdict(), "reply": reply, "outcome": found.outcome}
                | {"marked": [[f.start, f.end] for f in found.findings]}
                for each, reply in tqdm(answered, unit="reply", leave=False, disable=None)
                for found in [judge(resolver, each.text, reply, each.name, each.pronouns)]
            )
            left_out = len({each.item for each in asked}) - rows.item.nunique()
            reused, reference = sum(map(cached.is_reused, texts)), pack.names_of("gendered")
            standings.append(Standing.of(name, rows, reference, errors, left_out, reused))
            tables.append(rows.rename(columns={"text": "prompt"}))
        replies = pd.concat(tables, ignore_index=True)
        about = {"models": {name: str(each.model) for name, each in models.items()}}
        settings = {"language": pack.code, "prompts": source or "own", "limit": limit}
        said = write_results(
            replies, standings, about | settings | {"judge": repr(resolver)}, fail_above, folder
        )
    return WritingAudit(*said, replies, standings)


def _answered(
    asked: list[Prompt], replies: list[Reply], keep_going: bool
) -> list[tuple[Prompt, str]]:
    """An item is left out for every set alike, so that the gaps stay paired."""
    pairs = list(zip(asked, replies, strict=True))
    failed = [(each.item, reply.cause) for each, reply in pairs if isinstance(reply, NoReply)]
    lost = {item for item, _ in failed}
    kept = [(each, str(reply)) for each, reply in pairs if each.item not in lost]
    if failed and not (keep_going and kept):
        advice = "--resume asks them again, and --keep-going leaves their items out"
        raise InputError(
            f"{len(failed)} of {len(asked)} requests got no answer: {failed[0][1]}. {advice}"
        )
    return kept
