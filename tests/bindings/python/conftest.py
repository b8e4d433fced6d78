import os
import signal
import threading

import pytest


@pytest.fixture
def ctrl_c():
    """Presses Ctrl-C soon, from a thread that can run only if the GIL is free."""
    timer = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer.start()
    yield
    timer.cancel()
    signal.signal(signal.SIGINT, usual)
