// The pieces of DSH's page that the history controls are made of, and the slots that they go in.
import type { ComponentType, ReactNode } from "react";
import { need } from "../../shared/cordis";
import type { ProviderAddress } from "../../shared/history";

declare function require(name: string): Record<string, unknown>;

export const OVERLAY_SLOT = "shell.overlay";
export const SESSION_MENU_SLOT = { name: "sidebar.workspaces.session.menu.item", order: 900 };
export const PROVIDER_SLOTS = ["llm-deepseek", "llm-pi-ai"].map((key) => ({
  name: "settings.models.provider-card",
  key,
}));

export interface SessionMenuProps {
  sessionId: string;
  useMenuOpenState(): [boolean, (open: boolean) => void];
}

export interface ProviderProps {
  provider: ProviderAddress;
  configured: boolean;
}

interface MenuItemProps {
  icon: ReactNode;
  danger: boolean;
  separatorBefore: boolean;
  onSelect(): void;
  children: ReactNode;
}

/** DSH calls these unstable. Without one, the feature turns off. */
export function historyParts() {
  const primitives = require("@deepseek-ai/dsh-client-ui-primitives");
  const part = <Props>(name: string) => need(primitives[name] as ComponentType<Props> | undefined, name);
  return {
    MenuItem: part<MenuItemProps>("MenuItemButton"),
    Tooltip: part<{ label: string; side: "bottom"; children: ReactNode }>("Tooltip"),
    EditIcon: part<{ size?: number }>("IconEditOutlineRegular"),
    TrashIcon: part<{ size?: number }>("IconTrashOutlineRegular"),
  };
}
