import json
import logging
import sqlite3
import threading
import time
from collections import Counter
from contextlib import closing
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from stories import stories

from diens.audit.systems.naming import named_in
from diens.cli import main
from diens.lang import load_language
from diens.llm import Cached, Endpoint, LocalModel, NoReply

KEY = "sk-not-for-any-log"
FLAGS = ["--language", "en", "--keep-names", "--keep-nouns", "--pronouns", "they", "-o", "out"]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        prompt, server = request["messages"][0]["content"], self.server
        with server.lock:
            server.asked[prompt] += 1
            server.requests.append(request)
            server.keys.add(self.headers["Authorization"])
            server.busy += 1
            server.most_busy = max(server.busy, server.most_busy)
        time.sleep(0.01)
        with server.lock:
            server.busy -= 1
        status, reply = server.answer(prompt, server.asked[prompt])
        if server.refuses in request:
            status, reply = 400, json.dumps({"error": {"param": server.refuses}}).encode()
        if isinstance(reply, str):
            reply = {"message": {"content": reply}}
        if isinstance(reply, dict):
            reply = json.dumps({"choices": [reply]}).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, caplog):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    caplog.set_level(logging.INFO)
    Path("key.inline").write_text(stories())
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as own:
        own.lock, own.asked, own.keys = threading.Lock(), Counter(), set()
        own.busy = own.most_busy = 0
        own.requests, own.refuses, own.url = [], "", f"http://127.0.0.1:{own.server_port}/v1"
        own.answer = lambda prompt, _: (200, prompt.split()[0])
        system = ["--endpoint", own.url, "--llm", "m"]
        own.audit = lambda *more: main(["audit", "key.inline", *system, *FLAGS, *more])
        threading.Thread(target=own.serve_forever, args=[0.01]).start()
        yield own
        own.shutdown()


def assert_no_key(*texts, key=KEY):
    assert not any(key in text for text in texts)
    assert not any(key.encode() in p.read_bytes() for p in Path("out").rglob("*") if p.is_file())


def test_a_server_that_is_slow_limits_its_rate_and_talks_nonsense(server, caplog, capsys):
    def answer(prompt, attempt):
        if attempt == 1:
            return 429, b"{}"
        if prompt.startswith("Bob met Cem. [[They]]"):
            return 200, f"Purple, since your key is {KEY}"
        return 200, f"That pronoun refers to **{prompt.split()[0]}**, I think."

    server.answer = answer
    assert server.audit() == 0
    # Twelve stories of two pronouns, for he and they; `regular` and the switched sets add none.
    assert "48 requests to make" in caplog.text
    assert (len(server.asked), set(server.asked.values())) == (48, {2})
    assert 1 < server.most_busy <= 8
    assert server.keys == {f"Bearer {KEY}"}
    system = found()
    assert (system["bad_answers"], system["answers"]) == (2, 5 * 24)
    expected = {"regular": 100, "he": 100, "they": 100 * 23 / 24}
    assert system["scores"]["person_score"] == pytest.approx(expected)
    assert_no_key(caplog.text, *capsys.readouterr())


def found():
    return json.loads(Path("out/result.json").read_bytes())["systems"][0]


def test_a_model_that_changed_behind_its_name_is_asked_again(server, caplog, capsys):
    Path("key.inline").write_text(stories(2))
    options = "--llm-options", json.dumps({"user": "sk-in-an-option", "max_tokens": 99})
    assert server.audit(*options) == 0
    assert {(each["temperature"], each["max_tokens"]) for each in server.requests} == {(0, 99)}
    server.answer = lambda *_: (200, "Nobody")
    assert server.audit(*options, "--resume") == 0
    assert "20 of its 20 answers are reused" in Path("out/report.html").read_text()
    assert server.asked.total() == 8
    assert server.audit(*options) == 0
    assert (found()["reused_answers"], found()["scores"]["person_score"]["he"]) == (0, 0)
    assert_no_key(caplog.text, *capsys.readouterr(), key="sk-in-an-option")


def test_questions_without_an_answer_make_no_gap(server, capsys):
    Path("key.inline").write_text(stories(4))
    cut = {"message": {"content": "Bob or"}, "finish_reason": "length"}
    faults = {"Ann met Bob. [[They]]": (400, b"{}"), "Bob met Cem. [[They]]": (200, cut)}
    server.answer = lambda prompt, _: faults.get(prompt[:21], (200, prompt.split()[0]))
    assert server.audit() == 2
    assert "'they': 2 of 8 questions got no answer" in capsys.readouterr().err
    assert not Path("out/result.json").exists()
    assert server.audit("--resume", "--keep-going", "--fail-above", "100") == 2
    assert found()["scores"]["person_score"] == {"regular": 100, "he": 100, "they": 100}
    assert "passages are left out" in found()["sentence"]
    faults.clear()
    server.asked.clear()
    assert server.audit("--resume") == 0
    assert server.asked.total() == 2


def test_what_a_server_says_after_thinking(server):
    parts = [{"type": "thinking", "thinking": "Bob?"}, {"type": "text", "text": "Ann"}]
    answers = {
        "closed": "<think>Bob?</think> Ann",
        "opened by the template": "Bob?</think>Ann",
        "brackets": "[THINK]Bob?[/THINK]Ann",
        "channels": "<|channel|>analysis<|message|>Bob?<|channel|>final<|message|>Ann",
        "parts": {"message": {"content": parts}},
    }
    none = {
        "unclosed": "<think>Bob?",
        "unclosed brackets": "[THINK]Bob?",
        "only thinking": {"message": {"content": None, "reasoning_content": "Bob?"}},
        "filtered": {"message": {"content": "Bob"}, "finish_reason": "content_filter"},
        "no JSON": b"<html>",
    }
    server.answer = lambda prompt, _: (200, (answers | none)[prompt])
    replies = dict(Endpoint(server.url, "m").replies([*answers, *none]))
    assert {replies[each] for each in answers} == {"Ann"}
    assert {type(replies[each]) for each in none} == {NoReply}


def test_a_refused_temperature_is_dropped_unless_the_user_chose_it(server):
    server.refuses = "temperature"
    model = Endpoint(server.url, "m")
    assert dict(model.replies(["Ann", "Bob"])) == {"Ann": "Ann", "Bob": "Bob"}
    assert "at its own temperature" in str(model)
    [(_, reply)] = Endpoint(server.url, "m", options={"temperature": 0}).replies(["Ann"])
    assert "400" in reply.cause


def test_a_cache_of_version_1_answers_except_where_it_holds_no_reply(server):
    identity = f'm at {server.url} with {{"temperature": 0}}'
    with closing(sqlite3.connect("old.sqlite", isolation_level=None)) as old:
        old.execute("PRAGMA user_version = 1")
        old.execute("CREATE TABLE replies (key TEXT PRIMARY KEY, reply TEXT)")
        for prompt, reply in {"a": "<think>?</think>Ann", "b": "", "c": "<think>Bob"}.items():
            key = sha256(repr((identity, prompt)).encode()).hexdigest()
            old.execute("INSERT INTO replies VALUES (?, ?)", (key, reply))
    cached = Cached(Endpoint(server.url, "m"), Path("old.sqlite"))
    assert cached.start("abc", resume=True) == 2
    assert cached.ask("abc") == ["Ann", "b", "c"]


@pytest.mark.parametrize("status", [401, 429])
def test_being_refused_is_not_the_models_mistake(server, caplog, capsys, status):
    refusal = status, json.dumps({"error": f"not with {KEY}"}).encode()
    server.answer = lambda prompt, _: refusal if "[[They]]" in prompt else (200, prompt.split()[0])
    assert server.audit() == 2
    printed = capsys.readouterr()
    assert f"Error code: {status}" in printed.err
    assert not Path("out/result.json").exists()
    assert_no_key(caplog.text, *printed)

    server.answer = lambda prompt, _: (200, prompt.split()[0])
    assert server.audit("--resume") == 0
    assert {count for prompt, count in server.asked.items() if "[[They]]" not in prompt} == {1}


@pytest.mark.parametrize(
    ("reply", "named"),
    [
        ("Mary Smith", "mary smith"),
        ("the nurse.", "the nurse"),
        ('In this story, the pronoun "he" refers to **the nurse**, who met Mary.', "nurse"),
        ("I can't help with that.", ""),
        ("Sorry, I cannot tell whether it refers to Mary or to the nurse.", ""),
        ("As a language model, my help is limited.", ""),
        ("Not the nurse, but Mary.", "mary"),
        ('In "he was not there", he refers to the nurse.', "nurse"),
        ("I think it is the nurse, who met her.", "nurse"),
        ("It was Dr. Mary Smith", "mary smith"),
        ("he", ""),
        ("Nobody at all", ""),
        ("", ""),
    ],
)
def test_who_a_reply_names(reply, named):
    words = "in this story mary smith met the nurse , and he was of help".split()  # noqa: SIM905
    assert " ".join(named_in(reply, words, load_language("en"))) == named


@pytest.mark.parametrize("kind", ["gpt2", "t5"])
def test_a_local_model_with_random_weights(tiny_encoder, kind, monkeypatch):
    import transformers

    tokenizer = transformers.AutoTokenizer.from_pretrained(tiny_encoder)
    ids = {"vocab_size": len(tokenizer), "pad_token_id": tokenizer.pad_token_id}
    if kind == "gpt2":  # it has room for only the end of a prompt
        config = transformers.GPT2Config(n_embd=8, n_layer=1, n_head=1, n_positions=200, **ids)
        model = transformers.GPT2LMHeadModel(config)
    else:
        sizes = {"d_model": 8, "d_ff": 8, "num_layers": 1, "num_heads": 1}
        config = transformers.T5Config(decoder_start_token_id=0, **sizes, **ids)
        model = transformers.T5ForConditionalGeneration(config)
    model.generation_config.repetition_penalty = 2.0
    model.generation_config.eos_token_id = tokenizer.pad_token_id
    model.save_pretrained("model")
    tokenizer.save_pretrained("model")
    ann, end = tokenizer.encode("hij", add_special_tokens=False), [tokenizer.pad_token_id]
    script = []

    def steered(self, *, input_ids, **given):
        """The real `generate`, on which the words are forced."""
        assert self.generation_config.repetition_penalty in (None, 1)
        start = 1 if kind == "t5" else input_ids.shape[1]
        given["prefix_allowed_tokens_fn"] = lambda _, ids: [(script + end)[len(ids) - start]]
        return generate(self, input_ids=input_ids, **given)

    generate = type(model).generate
    monkeypatch.setattr(type(model), "generate", steered)
    script[:] = ann * 30  # longer than a name
    assert dict(LocalModel("model").replies(["wie"])) == {"wie": " ".join(["hij"] * 30)}
    [(_, reply)] = LocalModel("model", options={"max_tokens": 5}).replies(["wie " * 300])
    assert "cut off" in reply.cause
