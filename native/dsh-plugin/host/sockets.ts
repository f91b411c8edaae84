// What the link to the daemon and the links to pages have in common.
import type { WebSocket } from "ws";
import { BridgeError } from "../shared/errors";

const MAX_FRAME_BYTES = 64 << 20;
const MAX_UNREAD_BYTES = 2 * MAX_FRAME_BYTES;

export const SOCKET_OPTIONS = {
  maxPayload: MAX_FRAME_BYTES,
  perMessageDeflate: false,
  // One message a tick, so that a notification never overtakes the relayed answer that came before it.
  allowSynchronousEvents: false,
};

export function sendOn(socket: WebSocket): (text: string) => void {
  return (text) => {
    if (Buffer.byteLength(text) > MAX_FRAME_BYTES) {
      throw new BridgeError("limit", `A message may hold at most ${MAX_FRAME_BYTES >> 20} MiB.`);
    }
    if (socket.bufferedAmount > MAX_UNREAD_BYTES) socket.terminate();
    else socket.send(text);
  };
}
