// Runs in a hidden DevTools page, in place of its front end, and passes protocol messages through.
import { openChannel } from "./channel";

declare const DevToolsHost: { sendMessageToEmbedder(message: string): void };

// The engine escapes half a surrogate pair as it is, and that is not valid JSON text.
const ESCAPES = /\\(?:\\|ud[89ab]..\\ud[c-f]..|(ud[89a-f]..))/gi;
const wellFormed = (json: string) =>
  json.includes("\\ud") ? json.replace(ESCAPES, (whole, half) => (half ? "\\ufffd" : whole)) : json;

document.addEventListener("DOMContentLoaded", () => {
  const send = openChannel((message) =>
    DevToolsHost.sendMessageToEmbedder(
      JSON.stringify({ method: "dispatchProtocolMessage", params: [message] }),
    ),
  );
  let parts = "";
  let bytesLeft = 0;
  Object.assign(globalThis, {
    DevToolsAPI: {
      dispatchMessage: (message: unknown) =>
        send(wellFormed(typeof message === "string" ? message : JSON.stringify(message))),
      dispatchMessageChunk(part: string, totalBytes?: number) {
        parts += part;
        bytesLeft = (totalBytes || bytesLeft) - new Blob([part]).size;
        if (bytesLeft > 0) return;
        send(wellFormed(parts));
        parts = "";
      },
      embedderMessageAck() {},
    },
  });
});
