"""`python watched_server.py LOG [options]`: Sadna, with outside requests blocked and logged."""

import runpy
import socket
import sys
from pathlib import Path

LOG = Path(sys.argv.pop(1))
THIS_MACHINE = {None, "", "localhost", "127.0.0.1", "::1"}


def block_outside_requests(event, arguments):
    if event in ("socket.connect", "socket.sendto") and arguments[0].family != socket.AF_UNIX:
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    else:
        return
    if host not in THIS_MACHINE:
        with LOG.open("a") as log:
            print(host, file=log)
        raise OSError(f"{host} is outside.")


sys.addaudithook(block_outside_requests)
runpy.run_path(str(Path(__file__).parents[1] / "app.py"), run_name="__main__")
