import { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";

function App() {
  const [state, setState] = useState({
    name: "old",
    code: "",
    digits: "",
    notes: "",
    size: "S",
    gift: false,
    day: "",
    volume: "0",
    tasks: ["Wash", "Cook", "Shop"],
  });
  useEffect(() => report(state), [state]);
  const set = (key, value) => setState((before) => ({ ...before, [key]: value }));
  const bound = (key, accept = (text) => text) => ({
    "aria-label": key,
    value: state[key],
    onChange: (event) => set(key, accept(event.target.value)),
  });
  return (
    <>
      <input {...bound("name")} />
      <input {...bound("code", (text) => text.toUpperCase())} />
      <input {...bound("digits", (text) => (/^\d*$/.test(text) ? text : state.digits))} />
      <textarea {...bound("notes")} />
      <select {...bound("size")}>
        <option value="S">Small</option>
        <option value="L">Large</option>
      </select>
      <input type="date" {...bound("day")} />
      <input type="range" {...bound("volume")} />
      <input
        type="checkbox"
        aria-label="gift"
        checked={state.gift}
        onChange={() => set("gift", !state.gift)}
      />
      {state.tasks.map((task, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: rows that are reused for other records are the point
        <div key={index}>
          {task}
          <button type="button" onClick={() => set("tasks", state.tasks.toSpliced(index, 1))}>
            Remove
          </button>
        </div>
      ))}
    </>
  );
}

createRoot(document.querySelector("main")).render(<App />);
