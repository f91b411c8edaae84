// One connection to the daemon, as far as the exchange of protocol lines.
import { readFile } from "node:fs/promises";
import { WebSocket } from "ws";
import { BridgeError } from "../../shared/errors";
import { checkLine, lineFor } from "../../shared/line";
import { unlessAborted } from "../../shared/waiting";
import { SOCKET_OPTIONS } from "../sockets";

const HANDSHAKE_MS = 10_000;
const LOOPBACK_URL = /^ws:\/\/(127\.0\.0\.1|\[::1\]|localhost):\d+\/?$/;

export const HOST_LINE = lineFor("dsh-host");

export interface Dialled {
  socket: WebSocket;
  line: string;
}

/** The port of a daemon that was killed may be anyone's by now. */
export async function isStale(addressFile: string): Promise<boolean> {
  try {
    process.kill(JSON.parse(await readFile(addressFile, "utf8")).pid, 0); // signal 0 only asks
    return false;
  } catch {
    return true;
  }
}

/** Rejects with a BridgeError if a daemon answers and the two cannot talk, and with another error if none does. */
export async function dial(addressFile: string, signal: AbortSignal): Promise<Dialled> {
  const { url, token } = JSON.parse(await readFile(addressFile, "utf8"));
  if (!LOOPBACK_URL.test(url)) throw new Error("bridge.json does not name a loopback address");
  const socket = new WebSocket(url, { ...SOCKET_OPTIONS, headers: { Authorization: `Bearer ${token}` } });
  try {
    const answer = new Promise<string>((resolve, reject) => {
      socket.on("error", reject);
      socket.once("open", () => socket.send(HOST_LINE));
      socket.once("message", (data) => resolve(String(data)));
      socket.once("close", (_code, reason) =>
        reject(reason.length ? new BridgeError("refused", String(reason)) : new Error("it hung up")),
      );
      setTimeout(() => reject(new Error("it does not answer")), HANDSHAKE_MS).unref();
    });
    const line = await unlessAborted(answer, signal);
    checkLine(line, HOST_LINE);
    return { socket, line };
  } catch (error) {
    socket.terminate();
    throw error;
  }
}
