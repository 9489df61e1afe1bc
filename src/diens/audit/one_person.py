"""What it costs one person to use another pronoun set, while everyone else keeps theirs."""

from collections.abc import Mapping
from dataclasses import replace

import pandas as pd

from diens.audit.responses import Response
from diens.audit.sets import Sets, switched_file
from diens.metrics import score
from diens.metrics.catalogue import DECISIVE
from diens.metrics.evaluation import interval

COLUMNS = ["model", "test_set", "pronouns", "as_written", DECISIVE, "gap", "low", "high"]


def switched_table(sets: Sets, responses: Mapping[str, Mapping[str, Response]]) -> pd.DataFrame:
    """As written, a passage is that of `regular`, so no system is asked for it again."""
    rows = []
    for model, own in responses.items():
        for name, key in sets.switched.items():
            if switched_file(name) not in own:
                continue
            labels = (each.label for each in sets.paired["regular"])
            regular = dict(zip(labels, own["regular"].clusters, strict=True))
            twins = [replace(each, clusters=regular[each.label]) for each in key]
            pairs = zip(key, own[switched_file(name)].clusters, strict=True)
            answers = [replace(each, clusters=clusters) for each, clusters in pairs]
            before, after = (score(key, each, language=sets.language) for each in (twins, answers))
            count = sum(o.right_person is not None for each in after.outcomes or () for o in each)
            if count:
                gap = interval(before, DECISIVE, after)
                rows.append((model, name, count, before.person_score, after.person_score, *gap))
    return pd.DataFrame(rows, columns=COLUMNS)
