// The window listens for shortcuts, since the keyboard is often in a guest view.
import { useLayoutEffect, useRef } from "preact/hooks";
import { frame, routes } from "./link";

/** By Qt's names for keys, where Ctrl is Command on macOS. */
type Shortcuts = Record<string, () => void>;

const tables = new Set<{ current: Shortcuts }>();

const all = (): Shortcuts => Object.assign({}, ...[...tables].map((table) => table.current));

routes.add("shortcut", ({ keys }: { keys: string }) => all()[keys]?.());

export function useShortcuts(shortcuts: Shortcuts): void {
  const table = useRef(shortcuts);
  table.current = shortcuts;
  const keys = Object.keys(shortcuts).join();
  useLayoutEffect(() => {
    if (!keys) return;
    const announce = () => frame.notify("shortcuts", { keys: Object.keys(all()) });
    tables.add(table);
    announce();
    return () => {
      tables.delete(table);
      announce();
    };
  }, [keys]);
}
