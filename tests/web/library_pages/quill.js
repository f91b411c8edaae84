import Quill from "quill";
import "quill/dist/quill.snow.css";

const quill = new Quill("main", { theme: "snow" });
quill.on("text-change", () => report({ text: quill.getText().slice(0, -1), ops: quill.getContents().ops }));
quill.setText("Old first line\nOld second line");
