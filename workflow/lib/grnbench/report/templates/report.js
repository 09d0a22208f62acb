const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const alphabet = new Intl.Collator("en", { numeric: true });

function sortBy(heading) {
  const numeric = heading.classList.contains("number");
  const before = heading.getAttribute("aria-sort");
  const descending = before ? before === "ascending" : numeric;
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");

  const sign = descending ? -1 : 1;
  const text = (row) => row.cells[heading.cellIndex].textContent;
  const value = (row) => parseFloat(text(row).replace(/[,<]/g, ""));
  // A missing value goes last in either direction.
  const byValue = (a, b) => isNaN(value(a)) - isNaN(value(b)) || sign * (value(a) - value(b)) || 0;
  const byText = (a, b) => sign * alphabet.compare(text(a), text(b));
  const body = heading.closest("table").tBodies[0];
  body.append(...[...body.rows].sort(numeric ? byValue : byText));
}

function filterRows(figure, query) {
  const words = query.toLowerCase().split(/\s+/);
  const rows = all("tbody tr", figure);
  for (const row of rows) {
    const text = [...row.cells].map((cell) => cell.textContent).join("\t").toLowerCase();
    row.hidden = !words.every((word) => text.includes(word));
  }
  const share = query ? `${rows.filter((row) => !row.hidden).length} of ` : "";
  figure.querySelector("output").value = `${share}${rows.length} rows`;
}

// Pins as many of the columns that name a row as leave room for the others, the last ones first.
function pinNames(scroll) {
  const table = scroll.firstElementChild;
  const pinned = [];
  let used = 0;
  for (const heading of all("th.name", table).reverse()) {
    used += heading.offsetWidth;
    if (!pinned.length || used < 0.62 * scroll.clientWidth) pinned.unshift(heading);
  }
  const lefts = new Map();
  let left = 0;
  for (const heading of pinned) {
    lefts.set(heading.cellIndex, left);
    left += heading.getBoundingClientRect().width;
  }
  for (const { cellIndex } of all("th.name", table)) {
    for (const cell of [...table.rows].map((row) => row.cells[cellIndex])) {
      cell.classList.toggle("pinned", lefts.has(cellIndex));
      cell.style.left = lefts.has(cellIndex) ? `${lefts.get(cellIndex)}px` : "";
    }
  }
}

function showWhatFollows(scroll) {
  const edge = scroll.getBoundingClientRect().right;
  const beyond = all("th", scroll).filter((each) => each.getBoundingClientRect().right > edge + 1);
  const note = scroll.closest("figure").querySelector(".more");
  note.hidden = !beyond.length;
  note.textContent = `${beyond.length} more column${beyond.length > 1 ? "s" : ""} →`;
  const below = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight > 1;
  scroll.parentNode.classList.toggle("more-right", beyond.length > 0);
  scroll.parentNode.classList.toggle("more-below", below);
}

const resizes = new ResizeObserver((entries) => {
  const scrolls = new Set(entries.map(({ target }) => target.closest(".scroll")));
  for (const scroll of scrolls) {
    if (scroll.scrollWidth > scroll.clientWidth) pinNames(scroll);
    showWhatFollows(scroll);
  }
});

for (const figure of all("figure.table")) {
  const scroll = figure.querySelector(".scroll");
  resizes.observe(scroll);
  resizes.observe(scroll.firstElementChild);
  scroll.addEventListener("scroll", () => showWhatFollows(scroll));
  figure.addEventListener("input", (event) => filterRows(figure, event.target.value));
  for (const heading of all("th", figure)) heading.onclick = () => sortBy(heading);
}

const dialog = document.querySelector("dialog");
dialog.onclick = () => dialog.close();
for (const opener of all(".plot img, .enlarge")) {
  opener.onclick = () => {
    const { src, alt } = opener.closest("figure").querySelector("img");
    Object.assign(dialog.querySelector("img"), { src, alt });
    dialog.showModal();
    dialog.scrollTo(0, 0);
  };
}

// The page holds its text files compressed. Without scripts they are offered as they are.
all("a[download$='.gz']").forEach(async (link) => {
  const bytes = Uint8Array.from(atob(link.href.split(",")[1]), (sign) => sign.charCodeAt(0));
  const plain = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  link.href = URL.createObjectURL(await new Response(plain).blob());
  link.download = link.download.slice(0, -".gz".length);
});

const contents = document.querySelector("nav details");
const narrow = matchMedia("screen and (max-width: 62rem)");
const foldContents = () => (contents.open = !narrow.matches);
narrow.addEventListener("change", foldContents);
foldContents();

function reveal(hash) {
  const target = document.getElementById(decodeURIComponent(hash.slice(1)));
  target?.closest("details")?.setAttribute("open", "");
  target?.scrollIntoView();
}
reveal(location.hash);
addEventListener("hashchange", () => reveal(location.hash));
for (const link of all("a", contents)) {
  link.onclick = () => {
    foldContents();
    reveal(link.hash);
  };
}

// On paper a wide table is cut into parts that repeat its row names. Folded parts open, unless
// they would bury the figures under pages of rows.
let folded = [];
addEventListener("beforeprint", () => {
  folded = all("main details:not([open], :has(tr:nth-child(100)))");
  for (const details of folded) details.open = true;
  for (const table of all("figure:not(.claims) table")) {
    const parts = JSON.parse(table.dataset.parts);
    for (const part of parts.length > 1 ? parts : []) {
      const copy = table.cloneNode(true);
      for (const row of copy.rows) row.replaceChildren(...part.map((place) => row.cells[place]));
      copy.className = "part";
      table.closest("figure").append(copy);
    }
  }
});
addEventListener("afterprint", () => {
  for (const details of folded) details.open = false;
  for (const copy of all(".part")) copy.remove();
});
