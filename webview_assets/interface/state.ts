// Mirrors shell_bridge/desk/picture.py.
import { Store } from "./hooks";
import { routes } from "./link";
import { language } from "./strings";

export interface Session {
  number: number;
  agent: string;
  label: string;
  shared: boolean;
  subagent: boolean;
}

export interface PageDialog {
  kind: "alert" | "confirm" | "prompt" | "beforeunload";
  message: string;
  default: string;
  site: string;
}

export interface Tab {
  id: number;
  kind: "web" | "viewer" | "pane";
  view: number;
  session: Session | null;
  pane: Record<string, unknown> | null;
  url: string;
  title: string;
  progress: number;
  canGoBack: boolean;
  canGoForward: boolean;
  crashed: boolean;
  acting: boolean;
  layoutWidth: number | null;
  dialog: PageDialog | null;
}

export interface Prompt {
  id: number;
  session: Session;
  tab: number;
  purpose: "read" | "find" | "act" | "handoff";
  site: string;
  perSite: boolean;
  text: string;
}

export interface Grant {
  session: Session;
  site: string;
  secondsLeft: number | null;
}

export interface Settings {
  browserPolicy: "ask" | "allow";
  allowScripts: boolean;
  keepLogins: boolean;
  allowedSites: string[];
  blockedSites: string[];
  theme: "system" | "light" | "dark";
  language: "system" | "en" | "zh";
}

export interface Picture {
  tabs: Tab[];
  front: number | null;
  sessions: Session[];
  prompt: Prompt | null;
  queuedPrompts: number;
  grants: Grant[];
  settings: Settings;
  loosening: Partial<Settings>;
  settingsProblem: string | null;
}

/** `receivedAt` is on the wall clock, which runs on while the machine sleeps. */
export const picture = new Store<(Picture & { receivedAt: number }) | null>(null);

/** Whether the dark theme is in force, for what CSS cannot colour. */
export const dark = new Store(false);

const systemDark = matchMedia("(prefers-color-scheme: dark)");

function applyTheme(theme = picture.get()?.settings.theme ?? "system"): void {
  const isDark = theme === "system" ? systemDark.matches : theme === "dark";
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  dark.set(isDark);
}

systemDark.addEventListener("change", () => applyTheme());

routes.add("state", (next: Picture) => {
  const system = navigator.language.startsWith("zh") ? "zh" : "en";
  language.set(next.settings.language === "system" ? system : next.settings.language);
  const tag = language.get() === "zh" ? "zh-Hans" : "en";
  if (document.documentElement.lang !== tag) document.documentElement.lang = tag;
  applyTheme(next.settings.theme);
  picture.set({ ...next, receivedAt: Date.now() });
});
