// These widgets draw only the icons that are built into the library, so nothing is fetched.
import "@shoelace-style/shoelace/dist/themes/light.css";
import "@shoelace-style/shoelace/dist/shoelace.js";

const main = document.querySelector("main");
main.innerHTML = `
  <sl-input id="name" label="Name" help-text="As on your card" clearable></sl-input>
  <sl-textarea id="notes" label="Notes"></sl-textarea>
  <sl-checkbox id="terms">I agree</sl-checkbox>
  <sl-switch id="news">Newsletter</sl-switch>
  <sl-radio-group id="size" label="Size" value="s">
    <sl-radio value="s">Small</sl-radio><sl-radio value="l">Large</sl-radio>
  </sl-radio-group>
  <sl-select id="fruit" label="Fruit">
    <sl-option value="apple">Apple</sl-option><sl-option value="pear">Pear</sl-option>
  </sl-select>
  <sl-range id="volume" label="Volume"></sl-range>
  <sl-dropdown>
    <sl-button slot="trigger" caret>Edit</sl-button>
    <sl-menu><sl-menu-item value="cut">Cut</sl-menu-item><sl-menu-item value="copy">Copy</sl-menu-item></sl-menu>
  </sl-dropdown>
  <sl-tab-group>
    <sl-tab slot="nav" panel="one">General</sl-tab><sl-tab slot="nav" panel="two">Advanced</sl-tab>
    <sl-tab-panel name="one">Plain settings</sl-tab-panel><sl-tab-panel name="two">Rare settings</sl-tab-panel>
  </sl-tab-group>
  <sl-details summary="Delivery">Ships on Monday</sl-details>
  <sl-tree><sl-tree-item>Plants<sl-tree-item>Fern</sl-tree-item></sl-tree-item></sl-tree>
  <sl-button id="opener">Delete</sl-button>
  <sl-dialog label="Delete it?">This is final.<sl-button slot="footer">Keep</sl-button></sl-dialog>`;

const dialog = main.querySelector("sl-dialog");
main.querySelector("#opener").addEventListener("click", () => dialog.show());
dialog.querySelector("sl-button").addEventListener("click", () => dialog.hide());

const model = {};
const readers = {
  "sl-change": ({ target }) => ({ [target.id]: target.checked ?? target.value }),
  "sl-select": ({ detail }) => ({ menu: detail.item.value }),
  "sl-tab-show": ({ detail }) => ({ tab: detail.name }),
  "sl-selection-change": ({ detail }) => ({ tree: detail.selection[0].textContent }),
  "sl-after-hide": () => ({ dialog: dialog.open }),
  "sl-after-show": () => ({ dialog: dialog.open }),
};
for (const [type, read] of Object.entries(readers))
  main.addEventListener(type, (event) => report(Object.assign(model, read(event))));
