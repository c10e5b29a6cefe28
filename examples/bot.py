"""Follows a 2d6 table, and rolls whenever the game master asks this seat's character to.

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


def roll(ask):
    # With the request's id as its key, seeing it twice still rolls once.
    headers = SEAT | {"Content-Type": "application/json", "Idempotency-Key": ask["id"]}
    command = json.dumps({"type": "roll", "ask": ask["id"]}).encode()
    with urlopen(Request(f"{TABLE}/commands", command, headers), timeout=30) as answer:
        result = json.load(answer)
    print(result["character"], result["attribute"], result["dice"], result["outcome"], flush=True)


def follow():
    with urlopen(Request(f"{TABLE}/events", headers=SEAT), timeout=40) as stream:
        for line in stream:
            if line.startswith(b"event: end"):
                sys.exit("This seat's stream was ended.")
            if line.startswith(b"data:"):
                table = json.loads(line.removeprefix(b"data:"))["table"]
                for ask in table["pending"]:
                    if ask["character_id"] in table["seat"]["characters"]:
                        roll(ask)


while True:  # the first event of each connection catches up
    try:
        follow()
    except (OSError, HTTPException) as fault:
        if isinstance(fault, HTTPError) and fault.code in (401, 403):
            sys.exit(json.load(fault)["error"]["message"])
        print(fault, file=sys.stderr)
    time.sleep(1)
