// Features that exercise the host half's feature mechanism. The tests copy this folder into features/.
import { need } from "../../../shared/cordis";
import { Store } from "../../../shared/store";
import type { HostFeature } from "../../feature";

export default [
  {
    name: "probe",
    switches: ["board"],
    start(scope) {
      scope.serveDaemon("probe.double", ({ number }: { number: number }) => 2 * number);
      scope.servePages("probe.whoAmI", (_params, { page }) => page.id);
      scope.publish("probe", new Store("published"));
    },
  },
  { name: "needy", start: () => need(undefined, "time machine") },
  {
    name: "clumsy",
    start: (scope) =>
      scope.on("session/created", () => Promise.reject(new RangeError("what the user typed"))),
  },
] satisfies HostFeature[];
