// What the two halves say to each other about history and models.

/** A message by its place in the log, or by its id where DSH's page knows only that. */
export type Target = { session: string } & ({ seq: number } | { messageId: string });

export interface Removal {
  seq: number;
  kind: "user" | "assistant" | "result" | "context" | "summary";
  /** The beginning of its text. */
  text: string;
  attachments: number;
  /** The tools that it calls. */
  tools: string[];
}

export interface DeletionPreview {
  removed: Removal[];
  /** Whether background jobs or subagents run, which end when the source is archived. */
  stopsWork: boolean;
}

export interface Capabilities {
  vision: "inherit" | "images" | "text";
  thinking: "inherit" | "off" | "levels";
  levels: string[];
  format: string | null;
}

/** shell_bridge/history/capabilities.py */
export interface ModelEntry {
  input: string[] | null;
  efforts: false | Record<string, string | null> | null;
  format: string | null;
}

export interface ModelRow {
  id: string;
  /** As it was read. Saving is refused once the settings say otherwise. */
  entry: ModelEntry;
  /** The fields that this model's provider has. */
  fields: (keyof ModelEntry)[];
  capabilities: Capabilities;
}

export interface ModelList {
  models: ModelRow[];
  levels: string[];
  formats: string[];
}

export interface ProviderAddress {
  provider: string;
  settingsNs: string;
}
