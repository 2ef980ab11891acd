// The sections, the menu of games, and light or dark.

/** @import { About, Rules } from "./types.js" */
import { lastLink } from "./address.js";
import { fill, html, set } from "./dom.js";
import { drawings } from "./lab/drawings.js";
import { browserMemory, tabMemory } from "./memory.js";

const menu = /** @type {HTMLSelectElement} */ (document.getElementById("game"));

export function offerThemes() {
  const root = set(document.documentElement, { "data-theme": browserMemory.recall("theme", undefined) });
  document.getElementById("theme")?.addEventListener("click", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
    set(root, { "data-theme": theme });
    browserMemory.remember("theme", theme === system ? null : theme);
  });
}

export class Masthead {
  #about;
  #view = "play";
  /** The game that the sections lead to. */
  variant;

  /** @param {About} about */
  constructor(about) {
    this.#about = about;
    this.variant = tabMemory.recall("variant", about.rules.variant);
    menu.addEventListener("change", () => location.assign(lastLink(this.#view === "tournament" ? "play" : this.#view, menu.value)));
  }

  /** @param {Rules} rules */
  showGame({ variant, title }) {
    const { menu: groups, rules: home } = this.#about;
    /** @type {(name: string) => boolean} */
    const isBuiltIn = (name) => groups.some(({ games }) => games.some((game) => game.name === name));
    const first = { name: home.variant, title: home.title };
    if (!isBuiltIn(variant) && variant !== home.variant) tabMemory.remember("own rules", { name: variant, title });
    const kept = drawings().map((it) => ({ name: it.variant, title: `${it.title} · ${it.detail}` }));
    const own = new Map([first, ...kept, tabMemory.recall("own rules", first)].map((game) => [game.name, game]));
    const all = [...groups, { group: "Your rules", games: [...own.values()].filter(({ name }) => !isBuiltIn(name)) }];
    /** @param {typeof first} game */
    const option = (game) => html("option", { value: game.name }, game.title);
    fill(menu, ...all.map(({ group, games }) => games.length > 0 && html("optgroup", { label: group }, ...games.map(option))));
    menu.value = this.variant = variant;
    document.title = title;
    tabMemory.remember("variant", variant);
    browserMemory.remember("rules", { home: home.variant, variant });
    this.showSection(this.#view);
  }

  /** @param {string} view */
  showSection(view) {
    this.#view = view;
    for (const link of document.querySelectorAll("nav a")) {
      const section = link.getAttribute("data-view") ?? "";
      const href = lastLink(section, section === "tournament" ? undefined : this.variant);
      set(link, { href, "aria-current": section === view && "page" });
    }
    document.querySelector(".brand")?.setAttribute("href", lastLink("play", this.#about.rules.variant));
  }
}
