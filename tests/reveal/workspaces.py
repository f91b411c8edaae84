"""Folders and repositories to reveal."""

import io
import os
import subprocess

from PIL import Image

_AUTHOR = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")


def write(root, files):
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return root


def git(root, *arguments):
    environment = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}
    command = ["git", *_AUTHOR, *map(str, arguments)]
    return subprocess.run(
        command, cwd=root, env=environment, check=True, capture_output=True, text=True
    ).stdout


def repository(root, files, *init_options):
    """With `files` in its one commit."""
    git(write(root, files), "init", *init_options)
    git(root, "add", "--all")
    git(root, "commit", "--message=First")
    return root


def picture(colour, kind="PNG"):
    """A square of one colour, which a test can look for on the screen."""
    Image.new("RGB", (200, 200), colour).quantize().save(content := io.BytesIO(), kind)
    return content.getvalue()
