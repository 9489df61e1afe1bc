"""Training uses no operation that `torch.use_deterministic_algorithms` refuses on CUDA."""

import re

from tiny import DOCUMENTS
from torch.utils._python_dispatch import TorchDispatchMode

from diens.settings import AnyPronounSettings

NEVER = re.compile(r"pool|upsample|reflection_pad|ctc_loss|histc|median|grid_sampl|^put_")


class Refused(TorchDispatchMode):
    """After that function's documentation, and NLLLoss2d.cu."""

    def __init__(self):
        super().__init__()
        self.seen, self.found = set(), set()

    def __torch_dispatch__(self, operation, types, given=(), named=None):
        name = operation.__name__.partition(".")[0]
        self.seen.add(name)
        if (
            NEVER.search(name)
            or (name == "nll_loss2d_forward" and given[3] != 0)  # with a reduction
            or (name == "bincount" and any(each is not None for each in given[1:2]))  # weighted
            or (name == "cumsum" and given[0].is_floating_point())
            or (name == "scatter_reduce" and given[4] == "prod")
            or (name.startswith("_embedding_bag") and "backward" not in name and given[4:5] == (2,))
        ):
            self.found.add(name)
        return operation(*given, **(named or {}))


def test_the_resolver_and_the_finder(fit):
    model = {"person_loss": 1}
    method = AnyPronounSettings(finder_epochs=1)
    with Refused() as refused:
        fit("model", DOCUMENTS[:2], DOCUMENTS[:1], model=model, any_pronoun=method, epochs=1)
    assert {"nll_loss2d_forward", "scatter_reduce", "_embedding_bag"} <= refused.seen
    assert not refused.found
