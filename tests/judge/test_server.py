"""An OpenAI-compatible server as the judge, against a mock on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.helpers import ALSO_GOOD, GOOD, suggest
from tests.judge.stand_ins import answer_to
from tests.judge.test_commands import user_settings


def completion(content, finish="stop"):
    return 200, {"choices": [{"finish_reason": finish, "message": {"content": content}}]}


def well(request):
    return completion(json.dumps(answer_to(request)))


@pytest.fixture
def judged(root, curate, monkeypatch):
    """Runs `list` against a server that replies with these functions in turn, the last for good."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    suggest(root, GOOD, ALSO_GOOD)

    def judge(*replies, model="tiny", path=""):
        calls = []

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["content-length"])))
                calls.append((self.path, self.headers["authorization"], body))
                reply = replies[min(len(calls), len(replies)) - 1](body["messages"][0]["content"])
                if reply:
                    self.send_response(reply[0])
                    self.send_header("content-type", "application/json")
                    self.send_header("retry-after-ms", "1")
                    self.end_headers()
                    self.wfile.write(json.dumps(reply[1]).encode())

            def log_message(self, *_):
                pass

        with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
            threading.Thread(target=server.serve_forever, args=[0.01]).start()
            url = f"http://127.0.0.1:{server.server_port}{path}"
            listed = curate(root, "list", "--json", "--judge", url, "--judge-model", model)
            server.shutdown()
        return {each["judged_by"] for each in listed.json["candidates"]}, listed.err, calls

    return judge


def test_it_sends_the_model_the_schema_and_the_key(judged, monkeypatch):
    monkeypatch.setenv("CURATE_JUDGE_KEY", "sesame")
    by, error, [(path, key, body)] = judged(well)
    assert (by, error, path, key) == ({"model"}, "", "/v1/chat/completions", "Bearer sesame")
    assert (body["model"], body["response_format"]["json_schema"]["strict"]) == ("tiny", True)


def test_the_schema_allows_only_the_ids_that_were_asked_about(judged):
    [(_, _, body)] = judged(well)[2]
    asked = json.loads(body["messages"][-1]["content"])["notes"]
    note = body["response_format"]["json_schema"]["schema"]["properties"]["notes"]["items"]
    assert note["properties"]["id"]["enum"] == [each["id"] for each in asked]


@pytest.mark.parametrize("status", [429, 500])
def test_a_passing_fault_is_tried_again(judged, status):
    assert judged(lambda _: (status, {}), well)[0] == {"model"}


@pytest.mark.parametrize(
    "too_long",
    [
        completion('{"notes": [', "length"),
        (400, {"error": {"message": "the request exceeds the available context size"}}),
        (413, ""),
    ],
)
def test_a_batch_that_does_not_fit_is_halved(judged, too_long):
    by, _, calls = judged(lambda _: too_long, well)
    sizes = [len(json.loads(body["messages"][0]["content"])["notes"]) for *_, body in calls]
    assert (by, sizes) == ({"model"}, [2, 1, 1])


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((500, {"error": {"message": "out of memory"}}), "answered 500 (out of memory)"),
        ((404, {"error": "model not found"}), "answered 404 (model not found)"),
        (completion("{", "length"), "was cut off"),
        (completion(None), "did not answer with the JSON"),
        ((200, {"choices": [{"message": {"refusal": "Not today"}}]}), "refused (Not today)"),
        (completion("I like them."), "did not answer with the JSON"),
        ((200, ["a web page"]), "not an OpenAI-compatible server"),
    ],
)
def test_a_lasting_fault_leaves_the_notes_to_the_rules(judged, reply, cause):
    by, error, _ = judged(lambda _: reply)
    assert (by, cause in error) == ({"rules"}, True)


def test_a_slow_server_is_given_up_on(judged):
    user_settings("judge_timeout = 1\n")
    over = threading.Event()
    by, error, _ = judged(lambda _: over.wait() and None)
    over.set()
    assert (by, "took over 1 s" in error) == ({"rules"}, True)


def test_it_needs_a_model(judged):
    _, error, calls = judged(well, model="")
    assert ("judge_model" in error, calls) == (True, [])


def test_a_slip_in_the_address_is_named(root, curate):
    suggest(root, GOOD)
    listed = curate(root, "list", "--judge", "http://127.0.0.1:1143a/v1", "--judge-model", "tiny")
    assert (listed.status, "no valid address" in listed.err) == (0, True)


@pytest.mark.parametrize("path", ["/api/v2/", "/api/v2/chat/completions"])
def test_an_address_with_a_path_is_used_as_it_is(judged, path):
    assert judged(well, path=path)[2][0][0] == "/api/v2/chat/completions"


def test_the_usual_judges_model_is_not_asked_of_another(judged):
    user_settings('judge = "the-usual-one"\njudge_model = "large"\n')
    assert judged(well, model="")[2] == []


def test_long_notes_are_sent_one_at_a_time(root, judged):
    suggest(root, *((title, f"{why} " * 30) for title, why in (GOOD, ALSO_GOOD)))
    by, _, calls = judged(well)
    assert (by, len(calls)) == ({"model"}, 2)


def test_two_failures_in_a_row_end_the_asking(root, judged):
    user_settings("judge_batch = 1\njudge_jobs = 1\n")
    suggest(root, GOOD, ALSO_GOOD, ("Close each `LedgerCursor` after an export", "It locks."))
    _, error, calls = judged(lambda _: completion("No."))
    assert (len(calls), "the rules judged 3 notes" in error) == (2, True)
