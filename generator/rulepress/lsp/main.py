"""Runs the server on standard input and output."""

import logging
import os
import signal
import sys
import threading
from typing import NoReturn

from .editing import register_editing
from .reading import register_reading
from .renaming import Renamer
from .server import Declined, Server

_STACK_BYTES = 128 << 20  # a thread on macOS gets half a megabyte, too little for deep formulas


def serve() -> NoReturn:
    """Speak the protocol until the editor says to stop, or is gone."""
    protocol = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # so that nothing else can print there
    threading.stack_size(_STACK_BYTES)
    for number in (signal.SIGINT, signal.SIGTERM):  # it writes no file, so has none to clear away
        signal.signal(number, signal.SIG_DFL)
    log = logging.StreamHandler()
    log.addFilter(lambda record: not record.exc_info or record.exc_info[0] is not Declined)
    logging.basicConfig(level=logging.ERROR, handlers=[log])
    server = Server()
    register_reading(server)
    register_editing(server)
    Renamer(server).register()
    server.start_io(sys.stdin.buffer, protocol)
    os._exit(0 if server.was_shut_down else 1)  # without waiting for a check that nobody wants
