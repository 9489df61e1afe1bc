"""A resolver whose links are given, so that what is made of them can be tested exactly."""

from types import SimpleNamespace

import numpy as np

from diens import Resolver
from diens.document import Span
from diens.lang import load_language
from diens.model.calibration import Calibration
from diens.model.prediction import Evidence, Head


def scripted(language, **links):
    """`she="Sam"` links each *she* to the last *Sam*; `she={"Sam": 0.6, "Kim": 0.3}` doubts."""

    def evidence(document):
        words, heads = document.words, {}
        chances = {k: {v: 0.99} if isinstance(v, str) else v for k, v in links.items()}
        targets = {word for own in chances.values() for word in own}
        for at, word in enumerate(words):
            own = chances.get(word) or chances.get(word.lower(), {})
            last = {before: n for n, before in enumerate(words[:at]) if before in own}
            if own or word in targets:
                odds = np.array([own[each] for each in last]) / (1 - sum(map(own.get, last)))
                candidates, scores = [*last.values(), at], [*np.log(odds), -np.inf]
                is_inside = at not in (0, *document.sentence_ends)
                start = at - (is_inside and word.istitle() and words[at - 1].istitle())
                start -= is_inside and words[at - 1].lower() in ("a", "another", "each")
                heads[at] = Head(Span(start, at + 1), 3.0, np.array(candidates), np.array(scores))
        return Evidence(heads)

    model = SimpleNamespace(
        evidence=lambda documents, _: list(map(evidence, documents)),
    )
    return Resolver(model, load_language(language), {}, Calibration())
