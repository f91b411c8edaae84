// Each component keeps its own words: `const t = defineStrings({ en: {...}, zh: {...} })`.
export { defineStrings, language } from "../../native/dsh-plugin/client/strings";
