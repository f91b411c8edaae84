// Reads and saves a model's capabilities. The daemon is shown three fields, and can change no others.
import { isDeepStrictEqual } from "node:util";
import type { Capabilities, ModelEntry, ModelList, ProviderAddress } from "../../../shared/history";
import { ModelSettings, settingsChanged } from "../../dsh/model-settings";
import type { HostScope } from "../../feature";

interface Choice extends ProviderAddress {
  model: string;
  seen: ModelEntry;
  wanted: Capabilities;
}

type Described = Omit<ModelList, "models"> & { models: Capabilities[] };

export function serveCapabilities(scope: HostScope): void {
  const settings = new ModelSettings(scope.ctx);

  scope.servePages("history.models", async (address: ProviderAddress, { signal }) => {
    const models = await settings.modelsOf(address);
    const entries = models.map(({ entry }) => entry);
    const described = await scope.daemon.request<Described>("capabilities.describe", { entries }, signal);
    return {
      ...described,
      models: models.map(({ id, entry, fields }, index) => ({
        id,
        entry,
        fields,
        capabilities: described.models[index],
      })),
    };
  });

  scope.servePages(
    "history.saveModel",
    async ({ model: id, seen, wanted, ...address }: Choice, { signal }) => {
      const entry = await scope.daemon.request<ModelEntry>(
        "capabilities.plan",
        { entry: seen, wanted },
        signal,
      );
      const model = (await settings.modelsOf(address)).find((each) => each.id === id);
      if (!model || !isDeepStrictEqual(model.entry, seen)) throw settingsChanged();
      await model.save(entry);
    },
  );
}
