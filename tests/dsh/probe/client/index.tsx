// Features that exercise the client half's feature mechanism. The tests copy this folder into features/.
import type { ClientFeature } from "../../feature";

function Broken(): never {
  throw new SyntaxError("what the user typed");
}

export default [
  {
    name: "probe",
    start(scope) {
      const heard: unknown[] = [];
      Object.assign(globalThis, { probe: { bridge: scope.bridge, heard } });
      scope.serve("probe.hear", (params) => heard.push(params));
    },
  },
  {
    name: "switched",
    inject: ["slots"],
    switches: ["board"],
    start: (scope) => scope.slot({ name: "shell.overlay", id: "switched" }, () => <p id="switched">On</p>),
  },
  {
    name: "broken view",
    inject: ["slots"],
    start: (scope) =>
      scope.slot({ name: "shell.overlay", id: "broken" }, Broken, () => <p id="fallback">Off</p>),
  },
  { name: "unserved", inject: ["timeMachine"], start() {} },
] satisfies ClientFeature[];
