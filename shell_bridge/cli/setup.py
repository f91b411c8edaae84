"""`install`, `uninstall` and `desktop`."""

from argparse import Namespace

from shell_bridge.base.home import Home
from shell_bridge.dsh.install import install, uninstall
from shell_bridge.setup.desktop import set_menu_entry


def run_install(options: Namespace) -> None:
    print(install(Home.find(), options.profile))


def run_uninstall(options: Namespace) -> None:
    print(uninstall(Home.find(), options.profile))


def run_desktop(options: Namespace) -> None:
    print(set_menu_entry(Home.find(), present=not options.remove))
