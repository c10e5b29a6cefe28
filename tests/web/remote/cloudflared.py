"""A stand-in for `cloudflared tunnel`, which connects to nothing. No test starts the real one.

It says what cloudflare/cloudflared logs, in the same order. Its folder holds what it is to do,
in the file `mood`, and gets its process id and its arguments, in the file `started`. Once there is
a file `slept`, Cloudflare has forgotten the tunnel.
"""

import json
import os
import sys
import time
from pathlib import Path

folder = Path(sys.argv[0]).parent
(folder / "started").write_text(json.dumps([os.getpid(), *sys.argv[1:]]))
mood = (folder / "mood").read_text()


def log(level, words):
    print(f"2026-01-01T20:00:00Z {level} {words}", file=sys.stderr, flush=True)


log("INF", "Terms of use: https://www.cloudflare.com/website-terms/")
log("INF", "Requesting new quick Tunnel on trycloudflare.com...")
if mood == "offline":
    sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no host')
if mood == "rate-limited":
    log("ERR", 'Error unmarshaling QuickTunnel response: status_code="429 Too Many Requests"')
    sys.exit("failed to unmarshal quick Tunnel: invalid character 'e'")
for line in ("Your quick Tunnel has been created!", f"https://run-{os.getpid()}.trycloudflare.com"):
    log("INF", f"|  {line:60}  |")
if mood == "blocked":
    log("ERR", 'Unable to establish connection with Cloudflare edge error="i/o timeout"')
else:
    log("INF", "Registered tunnel connection connIndex=0 location=cdg01 protocol=http2")
while not (folder / "slept").exists():
    time.sleep(0.05)
log("ERR", 'Register tunnel error from server side error="Unauthorized: Tunnel not found"')
time.sleep(300)
