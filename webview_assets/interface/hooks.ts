import { useLayoutEffect, useState } from "preact/hooks";
import type { Readable } from "../../native/dsh-plugin/shared/store";
import { routes } from "./link";

export { Store } from "../../native/dsh-plugin/shared/store";

export function useStore<T>(source: Readable<T>): T {
  const [, redraw] = useState({});
  useLayoutEffect(() => source.subscribe(() => redraw({})), [source]);
  return source.get();
}

/** Serves a method for as long as the component is mounted. */
export function useRoute<Params>(method: string, handler: (params: Params) => unknown): void {
  useLayoutEffect(() => routes.add(method, handler));
}
