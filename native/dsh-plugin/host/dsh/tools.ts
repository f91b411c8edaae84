// DSH's tool registry and system prompt.
import { type Context, service } from "../../shared/cordis";
import type { Dispose } from "../../shared/store";
import type { Agent } from "./agents";

/** Among DSH's own notes on tools, after those on the web. */
const PROMPT_ORDER = 2150;

export interface Execution {
  callId: string;
  agent?: Agent;
  /** Aborts when the user presses Stop. */
  signal: AbortSignal;
}

export interface Output {
  text: string;
  /** A reference from `saveImage`. */
  image?: object;
}

export interface Tool {
  name: string;
  description: string;
  parameters: object;
  execute(input: unknown, execution: Execution): Promise<Output>;
}

interface Tools {
  get(name: string): unknown;
  register(definition: object): Dispose;
}

interface SystemPrompt {
  section(section: { name: string; order: number; text: string; interpolate: boolean }): Dispose;
}

interface Attachments {
  saveImage(image: { data: Uint8Array; mediaType: string }): Promise<object>;
}

export const TOOL_SERVICES = ["tools", "systemPrompt"];

export function isToolTaken(ctx: Context, name: string): boolean {
  return service<Tools>(ctx, "tools", "get").get(name) !== undefined;
}

export function registerTool(ctx: Context, tool: Tool): Dispose {
  const render = (_input: unknown, { text, image }: Output) => [
    { type: "text", text },
    ...(image ? [{ type: "image", attachment: image }] : []),
  ];
  const schema = { type: "object", properties: { text: { type: "string" } }, required: ["text"] };
  return service<Tools>(ctx, "tools", "register").register({ ...tool, output: { schema, render } });
}

export function addToSystemPrompt(ctx: Context, text: string): Dispose {
  const section = { name: "shell-bridge", order: PROMPT_ORDER, text, interpolate: false };
  return service<SystemPrompt>(ctx, "systemPrompt", "section").section(section);
}

export function saveImage(ctx: Context, mediaType: string, base64: string): Promise<object> {
  const attachments = service<Attachments>(ctx, "attachments", "saveImage");
  return attachments.saveImage({ data: Buffer.from(base64, "base64"), mediaType });
}

export async function otherPluginsLoaded(ctx: Context): Promise<void> {
  await Promise.allSettled([(ctx.get("loader") as { await?(): Promise<void> } | undefined)?.await?.()]);
}
