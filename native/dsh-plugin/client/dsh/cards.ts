// DSH's tool cards: what they are given, and the parts that make one look like its own.
import type { ComponentType, ReactNode } from "react";
import { need } from "../../shared/cordis";

declare function require(name: string): Record<string, unknown>;

interface Block {
  argsRaw?: string;
  call?: { argsRaw: string } | null;
  content?: { type: string; text?: string; attachment?: object }[];
  isError?: boolean;
}

export interface CardProps {
  phase: "preparing" | "start" | "result";
  callId: string;
  block: Block;
  useDisclosure(): { expanded: boolean; toggle(): void };
  loadImage(attachment: object): Promise<string>;
}

export interface ToolCall {
  /** As the model wrote it, so of any shape. */
  input: Record<string, unknown>;
  output: string;
  image: object | undefined;
  failed: boolean;
}

interface RowProps {
  icon: ReactNode;
  title: string;
  running: boolean;
  open: boolean;
  expandable: boolean;
  expandOnRowClick: boolean;
  keepContentWhenOpen: boolean;
  onToggle(): void;
  collapsedContent: ReactNode;
  children: ReactNode;
}

export function cardSlot(toolName: string) {
  return { name: "tool.call.toolview", key: toolName };
}

/** DSH calls these unstable. Without them the feature turns off, and DSH draws its generic card. */
export function cardParts() {
  const primitives = require("@deepseek-ai/dsh-client-ui-primitives");
  const part = <Props>(name: string) => need(primitives[name] as ComponentType<Props> | undefined, name);
  return {
    Row: part<RowProps>("DisclosureRow"),
    BrowserIcon: part<{ size: number }>("IconGlobeOutlineRegular"),
    SidebarIcon: part<{ size: number }>("IconPanelLeftOutlineRegular"),
  };
}

export function readCall({ argsRaw, call, content = [], isError = false }: Block): ToolCall {
  return {
    input: parse(call?.argsRaw ?? argsRaw ?? ""),
    output: content.flatMap(({ text }) => text ?? []).join("\n"),
    image: content.find(({ type }) => type === "image")?.attachment,
    failed: isError,
  };
}

function parse(json: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(json));
  } catch {
    return {};
  }
}
