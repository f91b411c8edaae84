// The places in DSH's page where a plugin can draw.
import type { ComponentType } from "react";
import { type Context, service } from "../../shared/cordis";
import type { Dispose } from "../../shared/store";

/** A list slot takes `id`, and a keyed slot `key`. */
export interface SlotEntry {
  name: string;
  id?: string;
  key?: string;
  order?: number;
  priority?: number;
  [option: string]: unknown;
}

interface Slots {
  inject(name: string, register: () => Dispose): Dispose;
  register(entry: SlotEntry, view: unknown): Dispose;
}

export function fillSlot<Props>(ctx: Context, entry: SlotEntry, view: ComponentType<Props>): Dispose {
  const slots = service<Slots>(ctx, "slots", "inject", "register");
  return slots.inject(entry.name, () => slots.register(entry, view));
}
