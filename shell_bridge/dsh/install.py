"""Puts the plugin into a DSH profile, and takes it out again."""

import shutil
from contextlib import suppress
from pathlib import Path

from shell_bridge.base.errors import BridgeError
from shell_bridge.base.home import Home
from shell_bridge.dsh.package import PACKAGE_NAME, write_package
from shell_bridge.dsh.profiles import DESKTOP, Profile

_DESKTOP_INSTALL = """\
DSH Desktop installs its plugins itself:
  1. Open Plugins in its left column. If Shell Bridge is there, uninstall it.
  2. Choose "Add plugin", then "Install a third-party plugin", and enter this file:
     {package}
  3. Quit DSH Desktop, from the tray too, and start it again."""
_DESKTOP_UNINSTALL = 'In DSH Desktop, open Plugins, then Shell Bridge, and choose "Uninstall".'


def install(home: Home, profile: str) -> str:
    """Returns what to tell the user. Raises BridgeError."""
    target = Profile.named(profile)
    try:
        if target.name == DESKTOP:
            return _DESKTOP_INSTALL.format(package=write_package(home, home.data / "dsh-desktop"))
        _add(home, target)
    except OSError as error:
        raise BridgeError("cannot_write", f"Cannot write the plugin: {error}") from error
    return (
        f"Installed the plugin in DSH's {target.name} profile ({target.folder}).\n"
        f"Start `dsh {target.name}`. If it is running, restart it: reloading its page is not enough."
    )


def uninstall(home: Home, profile: str | None) -> str:
    """Without a profile, from each that has the plugin. Returns what to tell the user. Raises BridgeError."""
    candidates = Profile.all() if profile is None else [Profile.named(profile)]
    holders = [each for each in candidates if PACKAGE_NAME in each.packages()]
    for each in set(candidates) - set(holders):  # DSH's own dialog may have removed the plugin
        shutil.rmtree(_shelf(each), ignore_errors=True)
    if PACKAGE_NAME not in Profile.named(DESKTOP).packages() and profile in (None, DESKTOP):
        shutil.rmtree(home.data / "dsh-desktop", ignore_errors=True)
    where = "any DSH profile" if profile is None else f"DSH's {profile} profile"
    return "\n".join(map(_remove, holders)) or f"The plugin is not installed in {where}."


def _shelf(profile: Profile) -> Path:
    """pnpm needs the packed file whenever any plugin changes, so it lives and dies with the profile."""
    return profile.folder / ".shell-bridge"


def _add(home: Home, profile: Profile) -> None:
    shelf = _shelf(profile)
    earlier = set(shelf.glob("*.tgz"))
    new_folders = [folder for folder in (shelf, *shelf.parents) if not folder.exists()]
    package = write_package(home, shelf)
    try:
        profile.run_plugin_command("add", str(package))
    except BridgeError:
        if package not in earlier:
            package.unlink()
        with suppress(OSError):
            for folder in new_folders:
                folder.rmdir()
        raise
    for superseded in earlier - {package}:
        superseded.unlink()


def _remove(profile: Profile) -> str:
    if profile.name == DESKTOP:
        return _DESKTOP_UNINSTALL
    profile.run_plugin_command("remove", PACKAGE_NAME)
    shutil.rmtree(_shelf(profile), ignore_errors=True)
    modules = profile.folder / "node_modules"
    if not profile.packages() and not any(modules.glob("[!.]*")):  # only pnpm's own records are left
        shutil.rmtree(modules, ignore_errors=True)
        (profile.folder / "pnpm-lock.yaml").unlink(missing_ok=True)
    return f"Removed the plugin from DSH's {profile.name} profile. Restart DSH if it is running."
