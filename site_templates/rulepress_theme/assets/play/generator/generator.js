/** A rule that has a card: one tap rolls the whole of it, and then each part can be changed. */

import { label } from "../../labels.js";
import { element } from "../../reader/elements.js";
import { problemNote } from "../card.js";
import { withTitles } from "../fields.js";
import { loadCatalogue, loadRules } from "../loading.js";
import { actionsFor } from "./actions.js";
import { textButton } from "./controls.js";
import { nameOfCard } from "./copying.js";
import { Inputs } from "./inputs.js";
import { KeptCards } from "./kept.js";
import { valueText } from "./parts.js";
import { checksum, decode, encode, linkTo, linkedCard, thisPage } from "./sharing.js";
import { State } from "./state.js";
import { CardView } from "./view.js";

/** @import { Rules } from "./state.js" */
/** @import { Tray } from "../tray.js" */
/**
 * A generator, as site/render/generators.py describes it.
 * @typedef {object} Card
 * @property {string} exported the name of its function in the rules' module
 * @property {string} edition
 * @property {string | null} page its home, from the edition's first page. Another book's has none
 * @property {string} stamp which changes with the rules that it is rolled by
 * @property {import("./filling.js").Piece[]} pieces
 * @property {import("./parts.js").Part[]} parts
 * @property {{table: string, column: string, html: Record<string, string>}[]} cells by the row's key
 * @property {import("./markdown/cleaning.js").Allowed} allowed
 */

const MOST_UNDOS = 50;

/**
 * Fill the place that book/play.html leaves.
 * @param {HTMLElement} place
 * @param {Tray} tray
 */
export async function addGenerator(place, tray) {
  const [{ rt, ...exports }, catalogue] = await Promise.all([loadRules(), loadCatalogue()]);
  const playable = catalogue.get(place.dataset.play);
  new Generator(place, tray, {
    rt,
    compiled: exports[playable.card.exported],
    playable,
    catalogue,
  });
}

class Generator {
  #place;
  #tray;
  #rules;
  #inputs;
  #view;
  #kept;
  #roll = textButton("roll", () => this.#rollAll());
  #undo = textButton("undo", () => this.#undoLast());
  #message = element("div", { role: "alert" });
  #actions = element("div");
  #rolled = element("div", { hidden: "" });
  /** @type {State} */
  #state;
  /** @type {State[]} */
  #earlier = [];

  /** @param {HTMLElement} place @param {Tray} tray @param {Rules} rules */
  constructor(place, tray, rules) {
    const { playable, catalogue } = rules;
    [this.#place, this.#tray, this.#rules] = [place, tray, rules];
    this.#inputs = new Inputs(playable, catalogue, () =>
      this.#change(() => this.#state.withInputs(this.#inputs.given)),
    );
    this.#view = new CardView(Number(place.dataset.level ?? 2), this.#change);
    this.#kept = new KeptCards(playable.id, playable.card.edition, (kept) => this.#openKept(kept));
    this.#roll.classList.add("rp-button--main");
    this.#rolled.append(element("div", {}, this.#view.card, this.#view.tapped), this.#actions);
    const head = element("div", { class: "rp-play__head" }, this.#roll, this.#undo);
    place.replaceChildren(
      this.#inputs.element,
      head,
      this.#message,
      this.#rolled,
      this.#kept.element,
      this.#view.parts,
    );
    this.#show(this.#remembered() ?? new State(rules, this.#inputs.given));
    addEventListener("hashchange", () => this.#openLink());
    this.#openLink();
  }

  #rollAll() {
    if (!this.#inputs.element.reportValidity()) return;
    const { locked, roll } = this.#state;
    if (this.#change(() => new State(this.#rules, this.#inputs.given, locked, roll).rolled())) {
      this.#tray.announce(`${this.#rules.playable.title}: ${nameOfCard(this.#view.card)}`);
      const isOutOfSight = this.#view.card.getBoundingClientRect().top > innerHeight * 0.6;
      if (isOutOfSight) this.#roll.scrollIntoView();
    }
  }

  /**
   * Show the next state, or else why there is none, and return whether there is one.
   * @type {import("./parts.js").Change}
   */
  #change = (next, control) => {
    const find = () =>
      [...this.#place.querySelectorAll("[data-control]")].find(
        (each) => each.dataset.control === control,
      );
    const top = find()?.getBoundingClientRect().top;
    let state;
    try {
      state = next();
    } catch (error) {
      this.#say(withTitles(error.message, this.#rules.playable.inputs));
      if (control) this.#tray.announce(this.#message.textContent);
      if (control) this.#view.show(this.#state); // a list goes back
      this.#message.scrollIntoView({ block: "nearest" });
      return false;
    }
    if (this.#state.roll) this.#earlier = [...this.#earlier, this.#state].slice(-MOST_UNDOS);
    this.#show(state);
    this.#leaveLink();
    if (find()) {
      // The card above may have grown, and the control must stay under the reader's thumb.
      scrollBy({ top: find().getBoundingClientRect().top - top, behavior: "instant" });
      find().focus({ preventScroll: true });
      const part = state.parts.get(control.split(" ")[1]);
      this.#tray.announce(`${part.title}: ${valueText(part, state)}`);
    }
    return true;
  };

  #undoLast() {
    this.#show(this.#earlier.pop());
    this.#leaveLink();
    if (this.#undo.hidden) this.#roll.focus();
  }

  /** @param {State} state */
  #show(state) {
    const { title, id, card } = this.#rules.playable;
    this.#state = state;
    this.#message.replaceChildren();
    this.#inputs.show(state, this.#change);
    this.#roll.textContent = label(state.roll ? "roll_again" : "roll");
    this.#roll.ariaLabel = `${this.#roll.textContent}: ${title}`;
    this.#undo.hidden = !this.#earlier.length;
    this.#rolled.hidden = this.#view.parts.hidden = !state.roll;
    if (!state.roll) return;
    const code = encode({
      stamp: card.stamp,
      given: state.given,
      script: state.roll.script,
      printed: checksumOf(state),
    });
    this.#view.show(state);
    const place = { edition: card.edition, page: card.page ?? thisPage() };
    const keep = (words) => this.#kept.add({ ...words, ...place, code });
    const finished = {
      card: this.#view.card,
      title,
      markdown: () => state.roll.card.markdown,
      link: () => linkTo(id, place, code),
      keep,
    };
    this.#actions.replaceChildren(actionsFor(finished));
    try {
      sessionStorage.setItem(this.#store, JSON.stringify({ code, locked: state.locked }));
    } catch {
      // It then lasts as long as the page.
    }
  }

  get #store() {
    return `rulepress-card:${location.pathname}:${this.#rules.playable.id}`;
  }

  /** Return what this tab showed before the reader followed a link, or reloaded. */
  #remembered() {
    try {
      const { code, locked } = JSON.parse(sessionStorage.getItem(this.#store));
      const shared = decode(code);
      return shared.stamp === this.#rules.playable.card.stamp
        ? State.following(this.#rules, shared, locked)
        : undefined;
    } catch {
      return undefined;
    }
  }

  /** Show the card that the page's address holds. If it names no generator here, the first says so. */
  #openLink() {
    const linked = linkedCard();
    const places = [...document.querySelectorAll("article .rp-generator")];
    const named = places.find(({ dataset }) => encodeURIComponent(dataset.play) === linked?.id);
    if (!linked || (named ?? places[0]) !== this.#place) return;
    this.#open(named ? linked.code : "");
  }

  /** Take a card out of the address, once the page shows another. */
  #leaveLink() {
    if (linkedCard()) history.replaceState(history.state, "", location.pathname + location.search);
  }

  /** @param {import("./kept.js").Kept} kept */
  #openKept(kept) {
    const { id, card } = this.#rules.playable;
    if (kept.edition !== card.edition) return location.assign(linkTo(id, kept, kept.code));
    this.#leaveLink();
    this.#open(kept.code);
  }

  /** Show the card that a code describes, unless today's rules would make another of it. */
  #open(code) {
    let shared, state;
    try {
      shared = decode(code);
      state = State.following(this.#rules, shared);
    } catch {
      // Either the code is damaged, or the rule no longer takes its inputs or its dice.
    }
    const hasChanged = shared && shared.stamp !== this.#rules.playable.card.stamp;
    const isSame = state && (!hasChanged || checksumOf(state) === shared.printed);
    if (this.#state.roll) this.#earlier.push(this.#state);
    this.#show(isSame ? state : new State(this.#rules, this.#inputs.given));
    if (!isSame) this.#say(label(hasChanged ? "card_outdated" : "card_damaged"));
    else if (hasChanged) this.#say(label("card_unchanged"), true);
    const kept = !isSame && this.#kept.all.find((each) => each.code === code);
    if (kept) this.#message.append(element("p", { class: "rp-generator__as-kept" }, kept.text));
    this.#place.scrollIntoView();
    if (isSame) this.#view.card.focus({ preventScroll: true });
  }

  #say(words, isMild = false) {
    this.#message.replaceChildren(problemNote(words, isMild));
  }
}

/** Return a checksum of the values that a state's card shows. @param {State} state */
function checksumOf(state) {
  return checksum(JSON.stringify(state.roll.card.values));
}
