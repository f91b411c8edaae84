import { Store } from "../shared/store";

/** Follows DSH's own language. Whatever is in a slot is drawn again when it changes. */
export const language = new Store<"en" | "zh">("en");

/** Gives `t(key, values)`, which fills `{name}` placeholders. */
export function defineStrings<Key extends string>(tables: {
  en: Record<Key, string>;
  zh: Record<NoInfer<Key>, string>;
}) {
  const t = (key: Key, values: Record<string, string | number> = {}) =>
    tables[language.get()][key].replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
  return Object.assign(t, { has: (key: string): key is Key => Object.hasOwn(tables.en, key) });
}
