"""Talks to a studio over its real socket, as the page does."""

import json
from contextlib import closing
from http.client import HTTPConnection

SEED = 7_340_912_655_124
DECK = "title,count,text\nMoth,2,Flutters\nOwl,1,Hoots\n"
# Tunnel tiles for tests that depend on the mix, since the bundled one may be tuned again.
MIX = {"straight": 16, "curve": 12, "tee": 7, "cross": 2, "double-curve": 9, "overpass": 2, "dead-end": 8}


class Client:
    """`heard` holds the body of every response."""

    def __init__(self, server, game_list):
        self.server, self.game_list, self.url, self.heard = server, game_list, server.url, []
        self.position = {"moment": 0}

    def send(self, path, body=None, headers=()):
        sent = {"Content-Type": "application/json", **dict(headers)}
        with closing(HTTPConnection("127.0.0.1", self.server.port)) as connection:
            connection.request(
                "GET" if body is None else "POST", path, None if body is None else json.dumps(body), sent
            )
            response = connection.getresponse()
            self.heard.append(response.read())
        return response.status, self.heard[-1]

    def get(self, path):
        return json.loads(self.send(f"/games/0/{path}")[1])

    def post(self, path, **body):
        return json.loads(self.send(f"/games/0/{path}", body)[1])

    def until(self, is_wanted):
        status = self.get("status")
        while not is_wanted(status):
            seen, status = status["serial"], self.get(f"status?seen={status['serial']}")
            assert status["serial"] != seen or status["verdict"]["running"], "nothing more is coming"
        return status

    def play(self, action, **body):
        answer = self.post(f"play/{action}", moment=self.position["moment"], **body)
        if "kind" in answer:
            self.position = answer
        return answer

    @property
    def open_game(self):
        return self.game_list.open_game(0, "")


def refusal_codes(answer):
    return [finding["code"] for finding in answer["refused"]]


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
