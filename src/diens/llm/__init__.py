"""Language models: prompts in, replies out, and a cache so that none is paid for twice."""

from diens.llm.cache import Cached
from diens.llm.endpoint import Endpoint
from diens.llm.local import LocalModel
from diens.llm.model import LanguageModel, NoReply, Reply

__all__ = ["Cached", "Endpoint", "LanguageModel", "LocalModel", "NoReply", "Reply"]
