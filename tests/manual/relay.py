"""Stands in for the `regnal` program in a page's shell. It hands the command to the test, which has Regnal loaded."""

import json
import os
import socket
import sys

arguments = sys.argv[1:]
request = {"arguments": arguments, "environment": dict(os.environ), "folder": os.getcwd()}  # noqa: PTH109
request["input"] = "" if sys.stdin.isatty() else sys.stdin.read()
with socket.create_connection(("127.0.0.1", int(os.environ["RELAY_PORT"]))) as test, test.makefile("rw") as stream:
    print(json.dumps(request), file=stream, flush=True)
    status, out, err = json.loads(stream.readline())
sys.stdout.buffer.write(out.encode())
sys.stderr.buffer.write(err.encode())
sys.exit(status)
