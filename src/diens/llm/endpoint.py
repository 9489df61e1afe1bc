"""A language model behind an OpenAI-compatible server."""

import json
import logging
import os
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from threading import Event
from typing import Any
from urllib.parse import urlsplit

from diens.errors import InputError
from diens.llm.model import LanguageModel

logger = logging.getLogger(__name__)

KEY = "OPENAI_API_KEY"
SHORTEST_KEY = 8  # a shorter one is a stand-in, which an innocent reply may spell
RETRIES = 6
MOST_FAILURES = 10  # in a row; after that the fault is not in one prompt


class Endpoint(LanguageModel):
    """A model on an OpenAI-compatible server. The key is taken from `OPENAI_API_KEY`."""

    def __init__(
        self,
        url: str,
        model: str,
        *,
        parallel: int = 8,
        timeout: float = 120,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        """Args:
        url: As `http://localhost:8000/v1`.
        parallel: How many requests run at once.
        timeout: The seconds for one request.
        options: More fields of each request, in place of `{"temperature": 0}`.
        """
        super().__init__(parallel)
        if not url.startswith(("http://", "https://")):
            raise InputError("the endpoint must begin with http:// or https://")
        if "@" in url or "?" in url:  # it is shown in logs and the report
            raise InputError(f"the endpoint may hold no password or query; put the key in {KEY}")
        if not timeout > 0:
            raise InputError("the timeout must be above 0")
        try:
            urlsplit(url).port  # noqa: B018 (it raises)
        except ValueError as error:
            raise InputError(f"the endpoint is no address: {error}") from error
        self._url, self._model, self._timeout = url.rstrip("/"), model, timeout
        self._options = {"temperature": 0} if options is None else dict(options)

    def __str__(self) -> str:
        return f"{self._model} at {self._url} with {json.dumps(self._options, sort_keys=True)}"

    def replies(self, prompts: Sequence[str]) -> Iterator[tuple[str, str]]:
        import openai

        secret, stopped = os.environ.get(KEY, "").strip(), Event()

        def hidden(text: str) -> str:
            """A server may quote the key."""
            return text.replace(secret, "[key]") if secret else text

        def ask(prompt: str) -> str | None:
            if stopped.is_set():
                return None
            completion = client.chat.completions.create(
                model=self._model,
                messages=[{"role": "user", "content": prompt}],
                extra_body=self._options,
            )
            reply = (completion.choices[0].message.content or "").encode(errors="replace").decode()
            return hidden(reply) if len(secret) >= SHORTEST_KEY else reply

        # The client waits and tries again after a 429, a 5xx or a timeout.
        client = openai.OpenAI(
            base_url=self._url, api_key=secret or "none", max_retries=RETRIES, timeout=self._timeout
        )
        failures, fault, has_warned = 0, "", False
        with client, ThreadPoolExecutor(self._parallel) as pool:
            pending = {pool.submit(ask, prompt): prompt for prompt in prompts}
            try:
                for request in as_completed(pending):
                    try:
                        if (reply := request.result()) is not None:
                            failures = 0
                            yield pending[request], reply
                    except Exception as error:  # the client does not check a reply's shape
                        failures += 1
                        cause = f"{type(error).__name__}: {hidden(str(error))!r:.300}"
                        # Waiting out a limit, or being refused, is not the model's mistake.
                        is_refused = getattr(error, "status_code", 0) in (401, 403, 404, 429)
                        is_down = type(error) is openai.APIConnectionError
                        if is_refused or is_down or failures >= MOST_FAILURES:
                            fault = fault or cause
                            stopped.set()  # but the replies that are under way are paid for
                        elif not (fault or has_warned):
                            has_warned = True
                            logger.warning("a request that fails counts as wrong, as: %s", cause)
            finally:
                stopped.set()
        if fault:
            raise InputError(f"{self._url} failed with {fault}. A rerun asks only what is left")
