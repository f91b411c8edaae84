"""`install` and `uninstall`."""

from argparse import Namespace

from shell_bridge.base.home import Home
from shell_bridge.dsh.install import install, uninstall


def run_install(options: Namespace) -> None:
    print(install(Home.find(), options.profile))


def run_uninstall(options: Namespace) -> None:
    print(uninstall(Home.find(), options.profile))
