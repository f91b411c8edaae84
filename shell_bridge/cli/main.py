"""Parses the command line. Each command is imported only when it runs, which keeps `call` quick."""

import argparse
import gc
import importlib
import io
import sys

from shell_bridge.base.errors import BridgeError
from shell_bridge.version import VERSION

MCP_CLIENTS = ("claude-code", "claude-desktop", "codex", "cursor", "gemini", "opencode", "vscode", "zed")


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="shell-bridge", description="A sidebar that AI agents drive and their user controls."
    )
    parser.add_argument("--version", action="version", version=f"shell-bridge {VERSION}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, module: str, summary: str) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=summary, description=summary)
        subparser.set_defaults(module=module)
        return subparser

    demo = command("demo", "demo", "watch a scripted agent use the sidebar")
    demo.add_argument("--yes", action="store_true", help="ask nothing: allow it in a throw-away home")
    command("open", "control", "show the window").add_argument(
        "url", nargs="?", help="open it in a tab of yours"
    )
    call = command("call", "call", "run one tool, or list them all")
    call.add_argument("tool", nargs="?", help="such as browser_navigate; leave out to list the tools")
    call.add_argument("json", nargs="?", default="{}", help="its arguments; - reads standard input")
    call.add_argument("--session", help="default: one for each working directory")
    mcp = command("mcp", "mcp", "serve the tools over MCP on standard input and output")
    mcp.add_argument("--workspace", metavar="FOLDER", help="default: the working directory")
    mcp.add_argument("--print-config", choices=MCP_CLIENTS, help="print a client's settings instead")
    status = command("status", "control", "say what is connected, granted and wrong")
    status.add_argument("--json", action="store_true")
    command("logs", "logs", "print the log").add_argument("-f", "--follow", action="store_true")
    command("serve", "serve", "run the daemon in the foreground (clients start it by themselves)")
    command("stop", "control", "end the daemon and close the window")
    install = command("install", "setup", "add the plugin to DeepSeek Harness")
    install.add_argument("--profile", default="web", help="DSH profile: web (default), desktop, headless...")
    uninstall = command("uninstall", "setup", "remove the plugin from DeepSeek Harness")
    uninstall.add_argument("--profile", help="default: every profile that has it")
    command("doctor", "doctor", "check all that Shell Bridge needs, and say how to mend it")
    desktop = command("desktop", "setup", "add Shell Bridge to the application menu (Linux)")
    desktop.add_argument("--remove", action="store_true", help="take it out again")
    completion = command("completion", "main", "print a script that completes this command")
    completion.add_argument("shell", choices=("bash", "zsh", "fish", "tcsh", "powershell"))
    return parser


def run_completion(options: argparse.Namespace) -> None:
    import shtab

    print(shtab.complete(build_parser(), options.shell))


def main() -> None:
    parser = build_parser()
    options = parser.parse_args()
    if options.command is None:
        parser.print_help()
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # on Windows a pipe would otherwise refuse most of Unicode
    gc.disable()  # imports make no garbage, and looking for some would add a tenth to a `call`
    run = getattr(importlib.import_module(f"shell_bridge.cli.{options.module}"), f"run_{options.command}")
    gc.freeze()
    gc.enable()
    try:
        sys.exit(run(options))
    except BridgeError as error:
        sys.exit(f"shell-bridge: {error.message}")
    except (KeyboardInterrupt, BrokenPipeError):
        sys.exit(130)
