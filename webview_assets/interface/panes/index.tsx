// What a revealed file, folder, change list or terminal looks like.
import { File, type LucideIcon } from "lucide-preact";
import type { Tab } from "../state";

/** The label of a `pane` or `viewer` tab. */
export function paneLabel(tab: Tab): { icon: LucideIcon; title: string } {
  return { icon: File, title: tab.title };
}

/** Fills the content area. It stays mounted, though hidden, while another tab is in front. */
export function Pane({ tab }: { tab: Tab; active: boolean }) {
  return <p>{tab.title}</p>;
}
