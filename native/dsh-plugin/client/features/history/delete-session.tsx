import { Store } from "../../../shared/store";
import {
  historyParts,
  OVERLAY_SLOT,
  SESSION_MENU_SLOT,
  type SessionMenuProps,
} from "../../dsh/history-parts";
import { forgetInBrowser, SessionSwitch } from "../../dsh/session-switching";
import type { ClientScope } from "../../feature";
import { useScope, useStore } from "../../hooks";
import { Confirmation, useAttempt, useReady } from "./controls";
import { t } from "./strings";

interface Doomed {
  session: string;
  title: string | undefined;
}

export function startSessionDeletion(scope: ClientScope): void {
  const { MenuItem, TrashIcon } = historyParts();
  const sessions = new SessionSwitch(scope.ctx);
  const doomed = new Store<Doomed | undefined>(undefined);
  followDeletions(scope, sessions);

  scope.slot(
    { ...SESSION_MENU_SLOT, id: "shell-bridge-delete" },
    ({ sessionId, useMenuOpenState }: SessionMenuProps) => {
      const [, setMenuOpen] = useMenuOpenState();
      const ask = () => {
        setMenuOpen(false);
        doomed.set({ session: sessionId, title: sessions.titleOf(sessionId) });
      };
      if (!useReady("deleteSession")) return null;
      return (
        <MenuItem danger separatorBefore icon={<TrashIcon size={14} />} onSelect={ask}>
          {t("deleteSession")}
        </MenuItem>
      );
    },
  );
  scope.slot({ name: OVERLAY_SLOT, id: "shell-bridge-delete-session" }, () => {
    const asked = useStore(doomed);
    return asked ? <Dialog {...asked} onClose={() => doomed.set(undefined)} /> : null;
  });
}

/** Every page hears of a deletion. One that shows the session notes its neighbours while its row is still there. */
function followDeletions(scope: ClientScope, sessions: SessionSwitch): void {
  const neighbours = new Map<string, string[]>();
  scope.serve("history.deleting", ({ session }: { session: string }) => {
    if (sessions.onScreen.get() === session) neighbours.set(session, sessions.neighboursOf(session));
  });
  scope.serve("history.spared", async ({ session }: { session: string }) => {
    if (neighbours.delete(session)) await sessions.open(session);
  });
  scope.serve("history.deleted", ({ session }: { session: string }) => {
    const nearest = neighbours.get(session);
    neighbours.delete(session);
    if (nearest) sessions.openFirstOf(nearest);
    forgetInBrowser(session);
  });
}

function Dialog({ session, title, onClose }: Doomed & { onClose(): void }) {
  const { bridge } = useScope();
  const { busy, error, attempt } = useAttempt();
  return (
    <Confirmation
      title={t("deleteSessionTitle")}
      action={t("deleteForGood")}
      busy={busy}
      error={error}
      onConfirm={() => attempt(() => bridge.request("history.deleteSession", { session }).then(onClose))}
      onClose={onClose}
    >
      {title && (
        <ul>
          <li>
            <p className="sb-history-excerpt">{title}</p>
          </li>
        </ul>
      )}
      <p>{t("deleteSessionNote")}</p>
      <strong>{t("irreversible")}</strong>
    </Confirmation>
  );
}
