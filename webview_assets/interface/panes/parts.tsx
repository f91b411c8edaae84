// What several panes have in common.
import { RotateCw } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { BridgeError, messageOf } from "../../../native/dsh-plugin/shared/errors";
import { daemon } from "../link";
import { IconButton } from "../widgets";
import { t } from "./strings";

export const LINE_PIXELS = 20;

/** Shortened at its start, since the end of a path says most. */
export function PathName({ path }: { path: string }) {
  return (
    <span class="path-name clipped grow" title={path}>
      <bdi>{path}</bdi>
    </span>
  );
}

export function Bar({ children }: { children: ComponentChildren }) {
  return <div class="pane-bar row">{children}</div>;
}

export function Note({ children }: { children: ComponentChildren }) {
  return children ? (
    <p class="pane-note muted" role="status">
      {children}
    </p>
  ) : null;
}

export type Act = (method: string, params?: object) => Promise<void>;

/** Asks the daemon on the user's behalf. `failure` is why the last request failed, if it did. */
export function useActions(tab: number): { act: Act; failure: string } {
  const [failure, setFailure] = useState("");
  const act: Act = (method, params) =>
    daemon.request(method, { tab, ...params }).then(
      () => setFailure(""),
      (error) => setFailure(error instanceof BridgeError && error.code === "stale" ? "" : messageOf(error)),
    );
  return { act, failure };
}

export function Refresh({ act }: { act: Act }) {
  return <IconButton icon={RotateCw} label={t("refresh")} onClick={() => act("pane.refresh")} />;
}
