import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Readable } from "../../native/dsh-plugin/shared/store";
import { frame, routes } from "./link";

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

/** The wall clock, read afresh each second while `ticking` and in view. */
export function useNow(ticking: boolean): number {
  const [, redraw] = useState({});
  useEffect(() => {
    const timer = ticking ? setInterval(() => document.hidden || redraw({}), 1000) : 0;
    return () => clearInterval(timer);
  }, [ticking]);
  return Date.now();
}

/** A ref for a field that takes the keyboard whenever `summons` grows. Only the user may cause that. */
export function useSummoned<Field extends HTMLElement = HTMLInputElement>(summons: number) {
  const field = useRef<Field>(null);
  useLayoutEffect(() => {
    if (!summons) return;
    frame.notify("focusInterface");
    field.current?.focus();
    if (field.current instanceof HTMLInputElement) field.current.select();
  }, [summons]);
  return field;
}
