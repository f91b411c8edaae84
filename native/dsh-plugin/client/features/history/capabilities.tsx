import { useState } from "react";
import { BridgeError } from "../../../shared/errors";
import type { Capabilities, ModelList, ModelRow, ProviderAddress } from "../../../shared/history";
import type { ProviderProps } from "../../dsh/history-parts";
import { useScope } from "../../hooks";
import { Failure, useAttempt, useReady } from "./controls";
import { t } from "./strings";

const USUAL_LEVELS = ["off", "low", "medium", "high"];

/** Under a provider's card. It reads the settings each time that it opens. */
export function ProviderCapabilities({ provider: { provider, settingsNs }, configured }: ProviderProps) {
  const { bridge } = useScope();
  const { error, attempt } = useAttempt();
  const [list, setList] = useState<ModelList>();
  const address = { provider, settingsNs };
  const read = () => bridge.request<ModelList>("history.models", address).then(setList);
  if (!useReady("modelCapabilities") || !configured) return null;
  return (
    <details
      className="sb-history sb-history-models"
      onToggle={(event) => event.currentTarget.open && attempt(read)}
    >
      <summary>{t("capabilities")}</summary>
      <Failure error={error} />
      {!list && error === undefined && <small>{t("loading")}</small>}
      {list?.models.length === 0 && <small>{t("noModels")}</small>}
      {list?.models.map((model) => (
        <Model key={model.id} model={model} list={list} address={address} reread={read} />
      ))}
      {list?.models.some(({ fields }) => !fields.includes("efforts")) && <small>{t("visionOnly")}</small>}
    </details>
  );
}

interface ModelProps {
  model: ModelRow;
  list: ModelList;
  address: ProviderAddress;
  reread(): Promise<void>;
}

function Model({ model, list, address, reread }: ModelProps) {
  const { bridge } = useScope();
  const { busy, error, attempt } = useAttempt();
  // A draft remembers the entry that it began from, so that a later reading hides no conflict.
  const [draft, setDraft] = useState<{ seen: ModelRow["entry"]; wanted: Capabilities }>();
  const [saved, setSaved] = useState(false);
  const shown = draft?.wanted ?? model.capabilities;
  const change = (part: Partial<Capabilities>) => {
    setSaved(false);
    setDraft({ seen: draft?.seen ?? model.entry, wanted: { ...shown, ...part } });
  };
  const save = async () => {
    const refresh = () => reread().then(() => setDraft(undefined));
    try {
      await bridge.request("history.saveModel", { ...address, model: model.id, ...draft });
    } catch (failure) {
      if (failure instanceof BridgeError && failure.code === "settings_changed") await refresh();
      throw failure;
    }
    await refresh();
    setSaved(true);
  };
  const toggle = (level: string) =>
    change({ levels: list.levels.filter((each) => shown.levels.includes(each) !== (each === level)) });

  return (
    <fieldset disabled={busy}>
      <legend>{model.id}</legend>
      <Choice
        label={t("vision")}
        value={shown.vision}
        options={["inherit", "images", "text"]}
        onChange={(vision) => change({ vision })}
      />
      {model.fields.includes("efforts") && (
        <Choice
          label={t("thinking")}
          value={shown.thinking}
          options={["inherit", "off", "levels"]}
          onChange={(thinking) =>
            change({ thinking, levels: shown.levels.length ? shown.levels : USUAL_LEVELS })
          }
        />
      )}
      {model.fields.includes("format") && (
        <Choice
          label={t("format")}
          value={shown.format ?? "inherit"}
          options={[...new Set(["inherit", ...list.formats, shown.format ?? "inherit"])]}
          onChange={(format) => change({ format: format === "inherit" ? null : format })}
        />
      )}
      <button
        type="button"
        data-tone={draft && "primary"}
        disabled={!draft}
        onClick={() => attempt(save)}
        aria-live="polite"
      >
        {t(saved ? "saved" : "save")}
      </button>
      {shown.thinking === "levels" && (
        <fieldset aria-label={t("levels")}>
          {list.levels.map((level) => (
            <label key={level}>
              <input type="checkbox" checked={shown.levels.includes(level)} onChange={() => toggle(level)} />
              {level}
            </label>
          ))}
        </fieldset>
      )}
      <Failure error={error} />
    </fieldset>
  );
}

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  options: Value[];
  onChange(value: Value): void;
}

function Choice<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>) {
  const name = (option: string) => {
    const key = `choice.${option}`;
    return t.has(key) ? t(key) : option;
  };
  return (
    <label className="sb-history-choice">
      <small>{label}</small>
      <select aria-label={label} value={value} onChange={(event) => onChange(event.target.value as Value)}>
        {options.map((option) => (
          <option key={option} value={option}>
            {name(option)}
          </option>
        ))}
      </select>
    </label>
  );
}
