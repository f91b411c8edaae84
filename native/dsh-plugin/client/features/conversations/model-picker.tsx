// The model and effort for a conversation's next reply.
import { memo, useEffect, useState } from "react";
import { ignore } from "../../../shared/errors";
import { useScope } from "../../hooks";
import type { Conversation, Model } from "./model";
import { failures } from "./state";
import { t } from "./strings";

interface Named {
  id: string;
  name: string;
}

interface Provider extends Named {
  models: (Named & { reasoning?: { efforts: Named[]; defaultEffort?: string } })[];
}

let lastKnown: Provider[] = [];

export const ModelPicker = memo(
  ({ id, heading, ending }: Pick<Conversation, "id" | "heading" | "ending">) => {
    const { bridge } = useScope();
    const [providers, setProviders] = useState(lastKnown);
    useEffect(() => {
      // Without the list, the picker still names the present model.
      bridge.request<Provider[]>("side.models").then((listed) => {
        lastKnown = listed;
        setProviders(listed);
      }, ignore);
    }, [bridge]);

    const { provider, model, reasoningEffort } = heading.model;
    const modelIn = (provider: string, model: string) =>
      providers.find((each) => each.id === provider)?.models.find((each) => each.id === model);
    const current = modelIn(provider, model);
    const choose = (model: Model) =>
      bridge.request("side.choose", { id, model }).catch((error) => failures.set(id, error));
    const chooseModel = (value: string) => {
      const [provider, model] = JSON.parse(value);
      const keepsEffort = modelIn(provider, model)?.reasoning?.efforts.some(
        (each) => each.id === reasoningEffort,
      );
      return choose({ provider, model, reasoningEffort: keepsEffort ? reasoningEffort : undefined });
    };
    const effort = reasoningEffort ?? current?.reasoning?.defaultEffort ?? "";
    return (
      <fieldset className="sb-models" disabled={Boolean(ending)}>
        <select
          aria-label={t("model")}
          value={JSON.stringify([provider, model])}
          onChange={({ target }) => chooseModel(target.value)}
        >
          {!current && <option value={JSON.stringify([provider, model])}>{model}</option>}
          {providers.map((group) => (
            <optgroup key={group.id} label={group.name}>
              {group.models.map((each) => (
                <option key={each.id} value={JSON.stringify([group.id, each.id])}>
                  {each.name}
                </option>
              ))}
            </optgroup>
          ))}
        </select>
        {current?.reasoning && (
          <select
            aria-label={t("effort")}
            value={effort}
            onChange={({ target }) => choose({ provider, model, reasoningEffort: target.value || undefined })}
          >
            {!effort && <option value="">{t("defaultEffort")}</option>}
            {current.reasoning.efforts.map((each) => (
              <option key={each.id} value={each.id}>
                {each.name}
              </option>
            ))}
          </select>
        )}
      </fieldset>
    );
  },
);
