// DSH's Markdown and icons. DSH calls these unstable, so each may be missing.
import type { ComponentType } from "react";

declare function require(name: string): Record<string, unknown>;

export interface MarkdownProps {
  text: string;
  streaming: boolean;
  labels: object;
}

type LabelKey = "copy" | "copied" | "code" | "wrap" | "unwrap" | "footnotes";

const primitives = require("@deepseek-ai/dsh-client-ui-primitives");

export const DshMarkdown = primitives.MarkdownText as ComponentType<MarkdownProps> | undefined;

const labelsByLanguage: Record<string, object> = {};

/** The same object each time, as DSH's own chat passes, so that its memos hold. */
export function markdownLabels(language: string, t: (key: LabelKey) => string): object {
  labelsByLanguage[language] ??= {
    code: {
      copyLabel: t("copy"),
      copiedLabel: t("copied"),
      toolbarLabels: { codeLabel: t("code"), wrapLabel: t("wrap"), unwrapLabel: t("unwrap") },
    },
    footnotes: t("footnotes"),
  };
  return labelsByLanguage[language];
}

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
