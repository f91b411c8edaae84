"""`serve`."""

import os
import sys
from argparse import Namespace

from shell_bridge.base.environment import without_secrets
from shell_bridge.base.home import Home
from shell_bridge.base.launch import DAEMON_COMMAND


def run_serve(_: Namespace) -> None:
    if secrets := os.environ.keys() - without_secrets().keys():  # when it is started by hand
        for name in secrets:
            del os.environ[name]
        if sys.platform != "win32":  # other programs can read the environment that a process began with
            os.execv(DAEMON_COMMAND[0], DAEMON_COMMAND)
    from shell_bridge.daemon.main import serve

    serve(Home.find())
