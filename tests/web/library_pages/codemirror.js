import { basicSetup, EditorView } from "codemirror";

const reporting = EditorView.updateListener.of(({ state }) => report({ text: state.doc.toString() }));
new EditorView({
  parent: document.querySelector("main"),
  // More lines than it draws.
  doc: Array.from({ length: 2000 }, (_, number) => `Old line ${number}`).join("\n"),
  extensions: [basicSetup, reporting, EditorView.theme({ "&": { height: "200px" } })],
});
