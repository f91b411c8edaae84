import { registerRichText } from "@lexical/rich-text";
import { $createParagraphNode, $createTextNode, $getRoot, createEditor } from "lexical";

const root = document.querySelector("main");
root.contentEditable = "true";
const editor = createEditor({ onError: reportError });
editor.setRootElement(root);
registerRichText(editor);
editor.registerUpdateListener(({ editorState }) => {
  const paragraphs = editorState.read(() =>
    $getRoot()
      .getChildren()
      .map((each) => each.getTextContent()),
  );
  report({ text: paragraphs.join("\n") });
});
editor.update(() => {
  for (const line of ["Old first line", "Old second line"])
    $getRoot().append($createParagraphNode().append($createTextNode(line)));
});
