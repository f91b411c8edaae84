// Where a model's capabilities stand in DSH's settings. DeepSeek's own provider has only the input types.
import { isDeepStrictEqual } from "node:util";
import { type Context, service } from "../../shared/cordis";
import { BridgeError, messageOf } from "../../shared/errors";
import type { ModelEntry, ProviderAddress } from "../../shared/history";

export const MODEL_SERVICES = ["settings", "llm"];

/** The only protocol for which DSH accepts a thinking format. */
const FORMAT_PROTOCOL = "openai-completions";

interface Written {
  id: string;
  input?: string[];
  inputModalities?: string[];
  reasoningEfforts?: ModelEntry["efforts"];
  compat?: { thinkingFormat?: string };
}

interface Provider {
  api?: string;
  models?: Written[];
  modelOverrides?: Record<string, Written>;
}

interface Section extends Provider {
  providers?: Record<string, Provider>;
}

interface Change {
  op: "set" | "unset";
  path: string[];
  value?: unknown;
}

interface Settings {
  describe(): { ns: string; revision: number; value: Section; base: Section }[];
  mutate(ns: string, changes: Change[], revision: number): Promise<void>;
}

interface Catalog {
  listModels(provider: string): Promise<{ id: string }[]>;
}

export interface ConfiguredModel {
  id: string;
  entry: ModelEntry;
  fields: (keyof ModelEntry)[];
  /** Fails if any setting of this kind of provider has changed since the model was read. */
  save(entry: ModelEntry): Promise<void>;
}

interface Place {
  id: string;
  entry: ModelEntry;
  paths: Partial<Record<keyof ModelEntry, string[]>>;
  /** Written in place of an inherited input. */
  defaultInput?: string[];
}

export class ModelSettings {
  private readonly settings: Settings;
  private readonly catalog: Catalog;

  constructor(ctx: Context) {
    this.settings = service<Settings>(ctx, "settings", "describe", "mutate");
    this.catalog = service<Catalog>(ctx, "llm", "listModels");
  }

  async modelsOf({ provider, settingsNs }: ProviderAddress): Promise<ConfiguredModel[]> {
    const section = this.settings.describe().find(({ ns }) => ns === settingsNs);
    if (!section) return [];
    const { value, base, revision } = section;
    const places = value.providers
      ? await this.placesIn(provider, value.providers[provider])
      : deepSeekPlaces(value, base);
    return places.map((place) => ({
      id: place.id,
      entry: place.entry,
      fields: Object.keys(place.paths) as (keyof ModelEntry)[],
      save: (entry) => this.write(settingsNs, changesTo(place, entry), revision),
    }));
  }

  /** A provider lists its models, or else overrides those of DSH's catalog. */
  private async placesIn(name: string, provider: Provider | undefined): Promise<Place[]> {
    if (!provider) return [];
    const place = (id: string, written: Written | undefined, ...at: string[]): Place => {
      const path = (...field: string[]) => ["providers", name, ...at, ...field];
      const hasFormat = (provider.api ?? FORMAT_PROTOCOL) === FORMAT_PROTOCOL;
      return {
        id,
        entry: {
          input: written?.input?.length ? written.input : null,
          efforts: written?.reasoningEfforts ?? null,
          format: written?.compat?.thinkingFormat ?? null,
        },
        paths: {
          input: path("input"),
          efforts: path("reasoningEfforts"),
          ...(hasFormat && { format: path("compat", "thinkingFormat") }),
        },
      };
    };
    if (provider.models?.length)
      return provider.models.map((model, index) => place(model.id, model, "models", `${index}`));
    const models = await this.catalog.listModels(name);
    return models.map(({ id }) => place(id, provider.modelOverrides?.[id], "modelOverrides", id));
  }

  private async write(ns: string, changes: Change[], revision: number): Promise<void> {
    if (!changes.length) return;
    await this.settings.mutate(ns, changes, revision).catch((error) => {
      if (error?.code === "SETTINGS_CONFLICT") throw settingsChanged();
      throw new BridgeError("refused", `DSH refused the change: ${messageOf(error)}`);
    });
  }
}

/** Here a model without input types takes only text, so inheriting means having what DSH ships. */
function deepSeekPlaces(value: Section, base: Section): Place[] {
  return (value.models ?? []).map(({ id, inputModalities = ["text"] }, index) => {
    const defaultInput = base.models?.find((model) => model.id === id)?.inputModalities ?? ["text"];
    const input = isDeepStrictEqual(inputModalities, defaultInput) ? null : inputModalities;
    const paths = { input: ["models", `${index}`, "inputModalities"] };
    return { id, entry: { input, efforts: null, format: null }, paths, defaultInput };
  });
}

function changesTo({ entry: before, paths, defaultInput }: Place, entry: ModelEntry): Change[] {
  return (Object.entries(paths) as [keyof ModelEntry, string[]][])
    .filter(([field]) => !isDeepStrictEqual(entry[field], before[field]))
    .map(([field, path]) => {
      const value = entry[field] ?? (field === "input" ? defaultInput : undefined);
      return value === undefined ? { op: "unset", path } : { op: "set", path, value };
    });
}

export function settingsChanged(): BridgeError {
  return new BridgeError(
    "settings_changed",
    "This model's settings were changed elsewhere, so nothing was saved.",
  );
}
