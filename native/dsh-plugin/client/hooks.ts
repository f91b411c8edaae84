import { createContext, useContext, useSyncExternalStore } from "react";
import type { Topics } from "../shared/messages";
import type { Readable } from "../shared/store";
import type { ClientScope } from "./feature";

export const ScopeContext = createContext<ClientScope | undefined>(undefined);

/** The scope of the feature that this component belongs to. */
export function useScope(): ClientScope {
  const scope = useContext(ScopeContext);
  if (!scope) throw new Error("a component was drawn outside scope.slot and scope.isolate");
  return scope;
}

export function useStore<T>(source: Readable<T>): T {
  return useSyncExternalStore(source.subscribe, source.get);
}

export function useTopic<Name extends keyof Topics>(name: Name): Topics[Name] | undefined {
  return useStore(useScope().bridge.topic(name));
}

/** Whether a key of `features` in the settings is on. */
export function useSwitch(key: string): boolean {
  return useTopic("settings")?.features[key] ?? false;
}
