// Edit and delete on messages, permanent deletion of sessions, and model capabilities.
import controlsCss from "../../controls.css";
import { PROVIDER_SLOTS } from "../../dsh/history-parts";
import { MESSAGE_SERVICES } from "../../dsh/message-actions";
import { SWITCHING_SERVICES } from "../../dsh/session-switching";
import type { ClientFeature } from "../../feature";
import { ProviderCapabilities } from "./capabilities";
import { startSessionDeletion } from "./delete-session";
import { startMessageActions } from "./messages";
import css from "./style.css";

export default [
  {
    name: "history styles",
    start: (scope) => scope.style(controlsCss + css),
  },
  {
    name: "message actions",
    inject: [...new Set([...MESSAGE_SERVICES, ...SWITCHING_SERVICES])],
    switches: ["editMessage", "deleteMessage"],
    start: startMessageActions,
  },
  {
    name: "delete session",
    inject: ["slots", ...SWITCHING_SERVICES],
    switches: ["deleteSession"],
    start: startSessionDeletion,
  },
  {
    name: "model capabilities",
    inject: ["slots"],
    switches: ["modelCapabilities"],
    start(scope) {
      for (const slot of PROVIDER_SLOTS) scope.slot(slot, ProviderCapabilities);
    },
  },
] satisfies ClientFeature[];
