"""Plays a seat from its moves alone, in either system: it does whatever the table waits for.

PARAVENT_TOKEN=... python bot.py http://127.0.0.1:8626/api/v1/tables/TABLE
"""

import json
import os
import sys
import time
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen

TABLE = sys.argv[1]
SEAT = {"Authorization": f"Bearer {os.environ['PARAVENT_TOKEN']}"}


def call(path, command=None):
    body = json.dumps(command).encode() if command else None
    request = Request(TABLE + path, body, SEAT | {"Content-Type": "application/json"})
    with urlopen(request, timeout=30) as answer:
        return json.load(answer)


def command_for(move):
    """The first option. For a bid it is the barest, so add the best theme and one bonus."""
    option = move["options"][0]
    command = option["command"] | dict.fromkeys(option["asks"], "A lucky break")
    usable = [line for line in move.get("lines", ()) if not line["unavailable"]]
    for kinds in (["theme"], ["trait", "tool", "context"]):
        if lines := [line for line in usable if line["kind"] in kinds]:
            best = max(lines, key=lambda line: line["value"])
            command[best["field"]] = [best["sends"]] if best["listed"] else best["sends"]
            command["description"] = f"With {best['name']}."
    return command


def next_move(moves):
    """The first that is awaited. A bid that has to choose another foe is withdrawn instead."""
    move = next((move for move in moves if move["awaited"]), None)
    if move and move.get("opponents"):
        same_action = (each for each in moves if each["about"] == move["about"])
        return next((each for each in same_action if each["kind"] == "withdraw"), move)
    return move


def play():
    while move := next_move(call("/moves")["moves"]):
        answer = call("/commands", command_for(move))
        print(answer.get("text", move["label"]), flush=True)


def follow():
    with urlopen(Request(f"{TABLE}/events", headers=SEAT), timeout=40) as stream:
        for line in stream:
            if line.startswith(b"event: end"):
                sys.exit("This seat's stream was ended.")
            if line.startswith(b"data:"):
                play()


while True:  # the first event of each connection catches up
    try:
        follow()
    except (OSError, HTTPException) as fault:
        if isinstance(fault, HTTPError) and fault.code in (401, 403):
            sys.exit(json.load(fault)["error"]["message"])
        print(fault, file=sys.stderr)
    time.sleep(1)
