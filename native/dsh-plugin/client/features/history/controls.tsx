// What the four features have in common.
import { type ReactNode, useEffect, useId, useRef, useState } from "react";
import { historyParts } from "../../dsh/history-parts";
import { useScope, useStore } from "../../hooks";
import { reasonOf, t } from "./strings";

type Switch = "editMessage" | "deleteMessage" | "deleteSession" | "modelCapabilities";

/** Whether the feature is switched on, and the host half has all that it needs. */
export function useReady(feature: Switch): boolean {
  return useStore(useScope().bridge.topic<boolean>(`history.${feature}`)) === true;
}

/** Runs one piece of work at a time, however often the user clicks, and keeps its failure. */
export function useAttempt() {
  const running = useRef(false);
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<unknown>();
  const attempt = (work: () => Promise<unknown>) => {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    setError(undefined);
    work()
      .catch(setError)
      .finally(() => {
        running.current = false;
        setBusy(false);
      });
  };
  return { busy, error, attempt };
}

export function Failure({ error }: { error: unknown }) {
  return error === undefined ? null : (
    <p className="sb-history-failure" role="alert">
      {reasonOf(error)}
    </p>
  );
}

export function IconButton({
  label,
  onClick,
  children,
}: {
  label: string;
  onClick(): void;
  children: ReactNode;
}) {
  const { Tooltip } = historyParts();
  return (
    <Tooltip label={label} side="bottom">
      <button type="button" className="sb-history-icon" aria-label={label} onClick={onClick}>
        {children}
      </button>
    </Tooltip>
  );
}

interface ConfirmationProps {
  title: string;
  action: string;
  busy: boolean;
  error: unknown;
  /** Missing while there is nothing to confirm. */
  onConfirm: (() => void) | undefined;
  onClose(): void;
  children: ReactNode;
}

/** Cancel has the focus, so a stray Enter deletes nothing. */
export function Confirmation({
  title,
  action,
  busy,
  error,
  onConfirm,
  onClose,
  children,
}: ConfirmationProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const cancel = useRef<HTMLButtonElement>(null);
  const heading = useId();
  useEffect(() => {
    dialog.current?.showModal();
    cancel.current?.focus();
  }, []);
  return (
    <dialog
      ref={dialog}
      className="sb-history sb-history-dialog"
      aria-labelledby={heading}
      onCancel={(event) => busy && event.preventDefault()}
      onClose={onClose}
    >
      <h2 id={heading}>{title}</h2>
      {children}
      <Failure error={error} />
      <footer>
        <button ref={cancel} type="button" disabled={busy} onClick={() => dialog.current?.close()}>
          {t("cancel")}
        </button>
        <button type="button" data-tone="danger" disabled={busy || !onConfirm} onClick={onConfirm}>
          {action}
        </button>
      </footer>
    </dialog>
  );
}
