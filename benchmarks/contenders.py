"""How an agent opens, clicks and fills with each tool, in as few calls as that tool allows."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from benchmarks.stdio import McpServer

PEERS = Path(__file__).parent / "peers"
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
]


def install_peers():
    if not (PEERS / "node_modules").exists():
        subprocess.run(["npm", "ci", "--silent"], cwd=PEERS, check=True)


class Contender:
    ref_pattern = r'"{}".*?ref=(\w+)'

    def __init__(self, folder, display):
        chromium = folder / "chromium"
        chromium.write_text(f'#!/bin/sh\nexec {shutil.which("chromium")} "$@" {shlex.join(CHROMIUM_FLAGS)}\n')
        chromium.chmod(0o755)
        (workspace := folder / "project").mkdir()
        self.workspace = workspace
        command, variables = self.launch(folder, str(chromium))
        path = f"{PEERS / 'node_modules/.bin'}{os.pathsep}{os.environ['PATH']}"
        self.server = McpServer(
            command, {"PATH": path, "HOME": str(folder), "DISPLAY": display} | variables, workspace
        )
        self.call = self.server.call

    def ref(self, text, name):
        return re.search(self.ref_pattern.format(re.escape(name)), text)[1]

    def until(self, outcome, reply):
        while outcome not in reply:
            reply = self.snapshot()
        return reply

    def close(self):
        self.server.close()


class ShellBridge(Contender):
    name = "Shell Bridge"
    settings = 'browserPolicy = "allow"'
    ref_pattern = r'\[(e\d+)\] \w+ "{}"'

    def launch(self, folder, _):
        (config := folder / ".config/shell-bridge").mkdir(parents=True)
        (config / "config.toml").write_text(self.settings)
        return [Path(sys.executable).with_name("shell-bridge"), "mcp"], {}

    def open(self, url):
        return self.call("browser_navigate", url=url)

    def snapshot(self):
        return self.call("browser_read")

    def click(self, ref):
        return self.submit({}, ref)

    def submit(self, values, button):
        fills = [{"type": "fill", "selector": ref, "text": text} for ref, text in values.items()]
        return self.call("browser_act", actions=[*fills, {"type": "click", "selector": button}])


class AgentBrowser(Contender):
    name = "agent-browser"

    def launch(self, _, chromium):
        settings = {"EXECUTABLE_PATH": chromium, "HEADED": "1", "NO_VERSION_CHECK": "1"}
        return ["agent-browser", "mcp"], {f"AGENT_BROWSER_{name}": value for name, value in settings.items()}

    def open(self, url):
        return self.call("agent_browser_open", url=url)

    def snapshot(self):
        return self.call("agent_browser_snapshot", interactive=False)

    def click(self, ref):
        return self.call("agent_browser_click", selector=f"@{ref}")

    def submit(self, values, button):
        for ref, text in values.items():
            self.call("agent_browser_fill", selector=f"@{ref}", text=text)
        return self.click(button)


class PlaywrightMcp(Contender):
    name = "Playwright MCP"

    def launch(self, _, chromium):
        return ["playwright-mcp", "--isolated", "--no-sandbox", "--executable-path", chromium], {}

    def open(self, url):
        return self.call("browser_navigate", url=url)

    def snapshot(self):
        return self.call("browser_snapshot")

    def click(self, ref):
        return self.call("browser_click", target=ref)

    def submit(self, values, button):
        fields = [
            {"target": ref, "name": ref, "type": "textbox", "value": text} for ref, text in values.items()
        ]
        self.call("browser_fill_form", fields=fields)
        return self.click(button)


class DevToolsMcp(Contender):
    name = "Chrome DevTools MCP"
    ref_pattern = r'uid=(\w+) (?:button|textbox) "{}\s*"'

    def launch(self, _, chromium):
        command = ["chrome-devtools-mcp", "--isolated", "--no-usageStatistics", "--no-performanceCrux"]
        quiet = {f"CHROME_DEVTOOLS_MCP_NO_{name}": "1" for name in ("UPDATE_CHECKS", "USAGE_STATISTICS")}
        return [*command, "--executablePath", chromium], quiet

    def open(self, url):
        return self.call("navigate_page", pageId=1, url=url)

    def snapshot(self):
        return self.call("take_snapshot", pageId=1)

    def click(self, ref):
        return self.call("click", pageId=1, uid=ref, includeSnapshot=True)

    def submit(self, values, button):
        self.call(
            "fill_form", pageId=1, elements=[{"uid": ref, "value": text} for ref, text in values.items()]
        )
        return self.click(button)


CONTENDERS = [ShellBridge, AgentBrowser, PlaywrightMcp, DevToolsMcp]
