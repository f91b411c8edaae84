// What `shell-bridge install` recorded beside this code (shell_bridge/dsh/package.py).
import { readFileSync } from "node:fs";
import type { Settings } from "../shared/messages";

export interface ToolListing {
  name: string;
  description: string;
  inputSchema: object;
  readOnly: boolean;
}

export interface Welcome {
  tools: ToolListing[];
  instructions: string;
  settings: Settings;
}

export interface Installation {
  command: [program: string, ...rest: string[]];
  environment: Record<string, string>;
  addressFile: string;
  screenVariables: string[];
  /** Stands in until the daemon answers. */
  welcome: Welcome;
}

export function readInstallation(): Installation {
  return JSON.parse(readFileSync(new URL("installation.json", import.meta.url), "utf8"));
}
