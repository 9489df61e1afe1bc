import json
import socket
from http.client import HTTPConnection

import pytest

from diens.cli import main

TEXT = "🎉 We saw Sam. She is a mother."


@pytest.fixture
def ask(address):
    def answer(path, body=None, **headers):
        connection = HTTPConnection(address.removeprefix("http://"))
        headers = {"Content_Type": "application/json"} | headers
        content = json.dumps(body) if isinstance(body, dict) else body
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request("GET" if body is None else "POST", path, content, named)
        response = connection.getresponse()
        found = response.status, json.loads(response.read())
        connection.close()
        return found

    return answer


def test_resolve_check_and_rewrite(ask):
    [person] = ask("/api/resolve", {"text": TEXT})[1]["people"]
    assert (person["name"], person["pronouns"][0]["start"]) == ("Sam", 14)
    found = ask("/api/check", {"text": TEXT, "people": {"Sam": "they/them"}})[1]
    assert [(each["kind"], each["suggestion"]) for each in found["findings"]] == [
        ("pronoun", "They"),
        ("noun", "parent"),
    ]
    assert found["findings"][0]["edits"][1] == {"start": 18, "end": 20, "text": "are"}
    given = {"text": TEXT, "person": "Sam", "pronouns": "they", "everything": True, "rename": "Bo"}
    assert ask("/api/rewrite", given)[1]["text"] == "🎉 We saw Bo. They are a parent."
    assert set(ask("/openapi.json")[1]["paths"]) == {"/api/resolve", "/api/check", "/api/rewrite"}


def test_wrong_input_gets_its_cause(ask):
    status, found = ask("/api/check", {"text": TEXT, "people": {"Smith": "they"}})
    assert (status, "no text has the name 'Smith'" in found["detail"]) == (400, True)
    assert ask("/api/resolve", {"text": TEXT, "language": "xx"})[0] == 400
    assert ask("/api/resolve", {"txt": TEXT})[0] == 422
    assert ask("/api/resolve", {"text": "a" * 1_000_001})[0] == 422
    assert ask("/page/documents?name=a.pdf", b"%PDF")[0] == 400
    assert ask("/page/documents/guessed")[0] == 404


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1"}, 200),
        ({"Host": "site.example"}, 403),
        ({"Host": "localhost.site.example"}, 403),
        ({"Origin": "https://site.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec_Fetch_Site": "cross-site"}, 403),
        ({"Content_Length": "30000001"}, 413),
    ],
)
def test_it_takes_no_request_from_another_site_nor_a_large_one(ask, headers, status):
    assert ask("/api/resolve", {"text": TEXT}, **headers)[0] == status


def test_the_command_listens_on_loopback_and_opens_the_page(monkeypatch, capsys):
    seen = []
    monkeypatch.setattr("diens.resolver.choosing.resolvers_of", lambda *_: {})
    monkeypatch.setattr("webbrowser.open", seen.append)
    monkeypatch.setattr("uvicorn.Server.run", lambda _, own: seen.append(own[0].getsockname()))
    assert main(["serve", "--port", "0"]) == 0
    assert seen == [f"http://127.0.0.1:{seen[1][1]}/", ("127.0.0.1", seen[1][1])]
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 2
    assert "cannot use port" in capsys.readouterr().err
