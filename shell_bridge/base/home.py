"""Where Shell Bridge keeps its files."""

import os
from pathlib import Path
from typing import NamedTuple, Self

HOME_VARIABLE = "SHELL_BRIDGE_HOME"
XDG_VARIABLES = ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME")
BUNDLES = Path(__file__).parent.parent / "bundles"
ICON = BUNDLES / "desktop" / "shell-bridge.svg"


class Home(NamedTuple):
    config: Path
    data: Path
    logs: Path

    @classmethod
    def at(cls, folder: str | Path) -> Self:
        path = Path(folder).expanduser().absolute()
        return cls(path, path, path)

    @classmethod
    def find(cls) -> Self:
        if folder := os.environ.get(HOME_VARIABLE):
            return cls.at(folder)
        import platformdirs

        folders = platformdirs.PlatformDirs("shell-bridge", appauthor=False)
        return cls(folders.user_config_path, folders.user_data_path, folders.user_log_path)

    @property
    def environment(self) -> dict[str, str]:
        """What makes a child process find this same home."""
        if self.config == self.data == self.logs:
            return {HOME_VARIABLE: str(self.data)}
        return {name: os.environ[name] for name in XDG_VARIABLES if os.environ.get(name)}

    @property
    def settings_file(self) -> Path:
        return self.config / "config.toml"

    @property
    def address_file(self) -> Path:
        return self.data / "bridge.json"

    @property
    def lock_file(self) -> Path:
        return self.data / "daemon.lock"

    @property
    def log_file(self) -> Path:
        return self.logs / "shell-bridge.log"

    @property
    def downloads(self) -> Path:
        return self.data / "downloads"

    def create(self) -> None:
        for folder in self:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
