import { useCallback, useEffect, useState } from "react";
import type { DeletionPreview, Removal, Target } from "../../../shared/history";
import { useScope } from "../../hooks";
import { Confirmation, useAttempt } from "./controls";
import { t } from "./strings";

export function DeleteMessageDialog({ target, onClose }: { target: Target; onClose(): void }) {
  const { bridge } = useScope();
  const { busy, error, attempt } = useAttempt();
  const [preview, setPreview] = useState<DeletionPreview>();
  const [refusal, setRefusal] = useState<unknown>();
  const look = useCallback(
    () => bridge.request<DeletionPreview>("history.preview", target).then(setPreview, setRefusal),
    [bridge, target],
  );
  useEffect(() => void look(), [look]);

  const confirm = async (shown: DeletionPreview) => {
    try {
      await bridge.request("history.deleteMessage", {
        ...target,
        confirmed: shown.removed.map(({ seq }) => seq),
      });
      onClose();
    } catch (failure) {
      await look();
      throw failure;
    }
  };
  const possible = refusal === undefined ? preview : undefined;
  return (
    <Confirmation
      title={t("deleteMessageTitle")}
      action={t("delete")}
      busy={busy}
      error={refusal ?? error}
      onConfirm={possible && (() => attempt(() => confirm(possible)))}
      onClose={onClose}
    >
      {refusal === undefined && <p>{t(preview ? "deleteMessageNote" : "planning")}</p>}
      {possible && (
        <ul>
          {possible.removed.map((removal) => (
            <Removed key={removal.seq} {...removal} />
          ))}
        </ul>
      )}
      {possible?.stopsWork && <p>{t("stopsWork")}</p>}
    </Confirmation>
  );
}

function Removed({ kind, text, attachments, tools }: Removal) {
  return (
    <li>
      <small>{t(`kind.${kind}`)}</small>
      <p className="sb-history-excerpt">{kind === "summary" ? t("summaryNote") : text}</p>
      {tools.length > 0 && <small>{t("calls", { tools: tools.join(", ") })}</small>}
      {attachments > 0 && <small>{t("attachments", { count: attachments })}</small>}
    </li>
  );
}
