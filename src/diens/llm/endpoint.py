"""A language model behind an OpenAI-compatible server."""

import json
import logging
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from threading import Event
from typing import Any
from urllib.parse import urlsplit

from diens.core.files import fingerprint
from diens.core.secrets import hidden, secrets_in
from diens.errors import InputError
from diens.llm.model import CUT_OFF, LanguageModel, NoReply, Reply, after_thinking

logger = logging.getLogger(__name__)

KEY = "OPENAI_API_KEY"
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
        options: More fields of each request, beside `{"temperature": 0}`. None removes one.
        """
        super().__init__(parallel)
        if not url.startswith(("http://", "https://")):
            raise InputError("the endpoint must begin with http:// or https://")
        if "@" in url or "?" in url:
            raise InputError(f"the endpoint may hold no password or query; put the key in {KEY}")
        if not timeout > 0:
            raise InputError("the timeout must be above 0")
        try:
            urlsplit(url).port  # noqa: B018 (it raises)
        except ValueError as error:
            raise InputError(f"the endpoint is no address: {error}") from error
        self._url, self._model, self._timeout = url.rstrip("/"), model, timeout
        merged = {"temperature": 0, **(options or {})}
        self._options = {name: value for name, value in merged.items() if value is not None}
        self._chose_temperature = "temperature" in (options or {})
        self._refuses_temperature = False

    def __str__(self) -> str:
        note = ", at its own temperature, as it refuses 0" if self._refuses_temperature else ""
        return f"{self._model} on a server, digest {fingerprint(self._identity())}{note}"

    def _identity(self) -> str:
        return f"{self._model} at {self._url} with {json.dumps(self._options, sort_keys=True)}"

    def replies(self, prompts: Sequence[str]) -> Iterator[tuple[str, Reply]]:
        import openai

        key, stopped = os.environ.get(KEY, "").strip(), Event()
        options = json.dumps(self._options, ensure_ascii=False)
        keys = secrets_in(options)  # a server may quote them
        private = [*keys, *re.findall(r'"([^"]*)"(?=[,}\]])', options), *self._url.split("/")[3:]]

        def ask(prompt: str) -> Reply | None:
            if stopped.is_set():
                return None
            reply = _reply_in(self._complete(client, prompt).choices[0])
            return reply if isinstance(reply, NoReply) else hidden(reply, keys)

        # The client waits and tries again after a 429, a 5xx or a timeout.
        client = openai.OpenAI(
            base_url=self._url, api_key=key or "none", max_retries=RETRIES, timeout=self._timeout
        )
        failures, fault = 0, ""
        with client, ThreadPoolExecutor(self._parallel) as pool:
            pending = {pool.submit(ask, prompt): prompt for prompt in prompts}
            try:
                for request in as_completed(pending):
                    is_fatal = False
                    try:
                        if (reply := request.result()) is None:
                            continue
                    except Exception as error:  # the client does not check a reply's shape
                        said = hidden(str(error), private)
                        reply = NoReply(f"{type(error).__name__}: {said!r:.300}")
                        is_refused = getattr(error, "status_code", 0) in (401, 403, 404, 429)
                        is_fatal = is_refused or type(error) is openai.APIConnectionError
                    failures = failures + 1 if isinstance(reply, NoReply) else 0
                    if isinstance(reply, NoReply) and (is_fatal or failures >= MOST_FAILURES):
                        fault = fault or reply.cause
                        stopped.set()  # but the replies that are under way are paid for
                    yield pending[request], reply
            finally:
                stopped.set()
        if fault:
            server = urlsplit(self._url).netloc
            raise InputError(f"{server} failed: {fault}. --resume asks only what is left")

    def _complete(self, client: Any, prompt: str) -> Any:
        """Reasoning models take no temperature but their own."""
        import openai

        fields = dict(self._options)
        if self._refuses_temperature:
            del fields["temperature"]
        messages = [{"role": "user", "content": prompt}]
        try:
            return client.chat.completions.create(
                model=self._model, messages=messages, extra_body=fields
            )
        except openai.BadRequestError as error:
            is_ours = "temperature" in fields and not self._chose_temperature
            if not (is_ours and "temperature" in (error.param or str(error))):
                raise
        if not self._refuses_temperature:
            self._refuses_temperature = True
            logger.warning("%s refuses temperature 0, so its replies may vary", self._model)
        return self._complete(client, prompt)


def _reply_in(choice: Any) -> Reply:
    reason = (choice.finish_reason or "stop").lower()
    if not reason.startswith(("stop", "eos", "end")):
        is_cut = "length" in reason or "token" in reason
        return CUT_OFF if is_cut else NoReply(f"the server ended the reply for {reason!r:.40}")
    content = choice.message.content or choice.message.refusal or ""
    if isinstance(content, list):  # its thinking is then a part of another type
        content = "".join(part["text"] for part in content if part["type"] == "text")
    return after_thinking(content.encode(errors="replace").decode())
