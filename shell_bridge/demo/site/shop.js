const TEAS = [
  { name: "Dragon Well", notes: "Green · chestnut, sweet", price: 12, hue: 140 },
  { name: "Iron Goddess", notes: "Oolong · orchid, cream", price: 14, hue: 95 },
  { name: "Silver Needle", notes: "White · melon, hay", price: 18, hue: 230 },
  { name: "Big Red Robe", notes: "Oolong · roast, cocoa", price: 16, hue: 35 },
  { name: "Golden Tips", notes: "Black · malt, honey", price: 11, hue: 65 },
  { name: "Night Garden", notes: "Herbal · lavender, mint", price: 9, hue: 305 },
];

const $ = (selector, within = document) => within.querySelector(selector);
const money = (amount) => `$${amount.toFixed(2)}`;
const basket = [];

function show(id) {
  for (const section of $("main").children) section.hidden = section.id !== id;
  scrollTo(0, 0);
}

function fillBill(table, items) {
  const total = items.reduce((sum, { price }) => sum + price, 0);
  table.replaceChildren();
  for (const { name, price } of [...items, { name: "Total", price: total }]) {
    const row = table.insertRow();
    row.insertCell().textContent = name;
    row.insertCell().textContent = money(price);
  }
}

function countBasket() {
  $("#basket").textContent = `Basket (${basket.length})`;
  $("#basket").disabled = basket.length === 0;
}

for (const tea of TEAS) {
  const card = $("#tea").content.firstElementChild.cloneNode(true);
  card.style.setProperty("--hue", tea.hue);
  $("h2", card).textContent = tea.name;
  $("p", card).textContent = tea.notes;
  $("b", card).textContent = money(tea.price);
  $("button", card).ariaLabel = `Add ${tea.name}`;
  $("button", card).addEventListener("click", () => {
    basket.push(tea);
    countBasket();
  });
  $("#teas").append(card);
}

$("#search").addEventListener("input", ({ target }) => {
  const cards = [...$("#teas").children];
  for (const card of cards)
    card.hidden = !card.textContent.toLowerCase().includes(target.value.toLowerCase());
  $("#nothing").hidden = cards.some((card) => !card.hidden);
});

$("#basket").addEventListener("click", () => {
  fillBill($("#basket-lines"), basket);
  show("checkout");
});

$("#checkout").addEventListener("submit", (event) => {
  event.preventDefault();
  const { address, delivery, gift } = event.target.elements;
  const carriage = { name: delivery.selectedOptions[0].text, price: Number(delivery.value) };
  fillBill($("#receipt-lines"), [...basket.splice(0), carriage]);
  $("#promise").textContent =
    `Your tea is on its way to ${address.value}${gift.checked ? ", gift-wrapped" : ""}.`;
  countBasket();
  show("receipt");
});
