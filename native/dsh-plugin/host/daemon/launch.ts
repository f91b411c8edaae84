// Starts the daemon, so that it outlives DSH and knows none of its secrets.
import { spawn } from "node:child_process";
import { homedir } from "node:os";
import { BridgeError } from "../../shared/errors";
import { unlessAborted } from "../../shared/waiting";
import type { Installation } from "../installation";

const START_MS = 30_000;
/** As in shell_bridge/base/environment.py, and what only steers DSH's own runtime or would move the home. */
const WITHHELD =
  /KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL|^(QTWEBENGINE|DSH|DEEPSEEK|ELECTRON)_|^(NODE_OPTIONS|SHELL_BRIDGE_HOME)$/i;

/** Resolves once a daemon listens: this one, or one that another client started first. */
export function launchDaemon(
  { command: [program, ...rest], environment }: Installation,
  signal: AbortSignal,
): Promise<void> {
  const inherited = Object.entries(process.env).filter(([name]) => !WITHHELD.test(name));
  const child = spawn(program, rest, {
    cwd: homedir(),
    env: { ...Object.fromEntries(inherited), ...environment },
    detached: true,
    windowsHide: true,
    stdio: ["ignore", "pipe", "ignore"],
  });
  child.unref();
  const listening = new Promise<void>((resolve, reject) => {
    const fail = (why: string) =>
      reject(new BridgeError("not_running", `Shell Bridge did not start: ${why}`));
    const seeWhy = "Run `shell-bridge serve` to see why.";
    child.on("error", (error) =>
      fail(`${error.message}. Run \`shell-bridge install\` again and restart DSH.`),
    );
    child.on("exit", (status, killedBy) =>
      status === 0 ? resolve() : fail(`it ended with ${killedBy ?? `status ${status}`}. ${seeWhy}`),
    );
    child.stdout.once("data", () => resolve());
    setTimeout(() => fail(`it was silent for ${START_MS / 1000} s. ${seeWhy}`), START_MS).unref();
  });
  // An open pipe would keep headless DSH from exiting.
  return unlessAborted(listening, signal).finally(() => child.stdout?.destroy());
}
