// DSH's Markdown and icons. DSH calls these unstable, so each may be missing.
import type { ComponentType } from "react";

declare function require(name: string): Record<string, unknown>;

export interface MarkdownProps {
  text: string;
  streaming: boolean;
  labels: { code: { copyLabel: string; copiedLabel: string }; footnotes: string };
}

const primitives = require("@deepseek-ai/dsh-client-ui-primitives");

export const DshMarkdown = primitives.MarkdownText as ComponentType<MarkdownProps> | undefined;

const ICONS = {
  add: "PlusOutline",
  attach: "PaperclipOutline",
  back: "ChevronLeftOutline",
  chat: "NewChatOutline",
  close: "CloseOutline",
  down: "ChevronDownOutline",
  edit: "EditOutline",
  pin: "PinOutline",
  remove: "TrashOutline",
  send: "SendOutline",
  stop: "StopFill",
  up: "ChevronUpOutline",
};

export type IconName = keyof typeof ICONS;

export function dshIcon(name: IconName): ComponentType<{ size?: number }> | undefined {
  return primitives[`Icon${ICONS[name]}Regular`] as ComponentType<{ size?: number }> | undefined;
}
