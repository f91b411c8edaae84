"""`serve`."""

from argparse import Namespace

from shell_bridge.base.home import Home
from shell_bridge.daemon.main import serve


def run_serve(_: Namespace) -> None:
    serve(Home.find())
