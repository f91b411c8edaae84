import { useState } from "react";
import { t } from "./strings";

export function Log({ lines }: { lines: string[] }) {
  const [filter, setFilter] = useState("");
  const shown = lines.filter((line) => line.toLowerCase().includes(filter.toLowerCase()));
  return (
    <>
      <header>
        <h4>{t("log")}</h4>
        <input
          type="search"
          value={filter}
          placeholder={t("filter")}
          aria-label={t("filter")}
          onChange={(event) => setFilter(event.target.value)}
        />
      </header>
      <div className="sb-page-log" role="log" aria-live="off">
        <pre>{shown.join("\n") || t("noLines")}</pre>
      </div>
    </>
  );
}
