// The protocol line: each side's first frame, on both links.
import { BridgeError } from "./errors";

const MAJOR = 1;
const LINE = /^shell-bridge\/(\d{1,4})(?:\.\d{1,4})? ([\w.-]{1,40})\/([\w.+-]{1,60})$/;

export type Part = "daemon" | "dsh-host" | "dsh-client";

const REMEDIES: Record<string, string> = {
  daemon: "run `shell-bridge stop`",
  "dsh-host": "run `shell-bridge install` and restart DSH",
  "dsh-client": "reload DSH's page",
};

export function lineFor(part: Part): string {
  return `shell-bridge/${MAJOR} ${part}/${BUILD_VERSION}`;
}

/** Throws if the two sides cannot talk. */
export function checkLine(theirs: string, ours: string): void {
  const major = LINE.exec(theirs)?.[1];
  if (major === undefined) {
    throw new BridgeError("bad_protocol_line", `The first frame must be a protocol line, like "${ours}".`);
  }
  if (Number(major) === MAJOR) return;
  const older = LINE.exec(Number(major) < MAJOR ? theirs : ours)?.[2] ?? "";
  throw new BridgeError(
    "protocol_mismatch",
    `${theirs} cannot talk to ${ours}: ${REMEDIES[older] ?? "update it"}.`,
  );
}

export function isOlder(line: string, other: string): boolean {
  const version = (each: string) => LINE.exec(each)?.[3] ?? "";
  return version(line).localeCompare(version(other), "en", { numeric: true }) < 0;
}
