"""A bare MCP client, so that every server is timed with the same small overhead."""

import itertools
import json
import subprocess
import time
from contextlib import suppress

import psutil


class McpServer:
    def __init__(self, command, environment, folder):
        self.calls = self.characters = 0
        self._ids = itertools.count()
        self._process = subprocess.Popen(
            command,
            env=environment,
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._home = environment["HOME"]
        self._began = time.time()
        self.request(
            "initialize",
            protocolVersion="2025-06-18",
            capabilities={},
            clientInfo={"name": "Benchmark", "version": "1"},
        )
        self._send(method="notifications/initialized")

    def request(self, method, **params):
        self._send(id=(number := next(self._ids)), method=method, params=params)
        while (answer := json.loads(self._process.stdout.readline())).get(
            "id"
        ) != number or "method" in answer:
            pass
        return answer.get("result") or answer

    def call(self, tool, /, **arguments):
        result = self.request("tools/call", name=tool, arguments=arguments)
        assert "content" in result and not result.get("isError"), result
        text = "\n".join(block.get("text", "") for block in result["content"])
        self.calls += 1
        self.characters += len(text)
        return text

    def tool_list_characters(self):
        tools, cursor = [], {}
        while True:
            page = self.request("tools/list", **cursor)
            tools += [
                {key: tool.get(key) for key in ("name", "description", "inputSchema")}
                for tool in page["tools"]
            ]
            if not page.get("nextCursor"):
                return len(json.dumps(tools, separators=(",", ":")))
            cursor = {"cursor": page["nextCursor"]}

    def processes(self):
        """Its own and their children. A daemon that detached is known by the home that it was given."""
        found = {psutil.Process(self._process.pid)}
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.create_time() > self._began - 2 and process.environ().get("HOME") == self._home:
                    found.add(process)
        return found | {child for process in found for child in process.children(recursive=True)}

    def close(self):
        processes = self.processes()
        self._process.stdin.close()
        for process in psutil.wait_procs(processes, timeout=1)[1]:
            with suppress(psutil.Error):
                process.kill()
        self._process.wait()

    def _send(self, **message):
        self._process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self._process.stdin.flush()
