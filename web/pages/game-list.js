// What a PGN says of the game on the board, and the list of its other games.

/** @import { Controls, Games, Scene } from "./types.js" */
import { ask, footer } from "./dialogs.js";
import { button, byId, el, fill } from "./dom.js";

/** A longer list is searched, not scrolled. */
const MOST_LISTED = 300;

/**
 * @param {Scene} scene
 * @param {Controls} controls
 */
export function showAbout({ state: { tags, game, games, unread, mode }, isOnline }, { send }) {
  const known = (tags ?? []).filter(([, value]) => /[^?.\s-]/.test(value));
  const title = ["Event", "Date"].flatMap((name) => new Map(known).get(name) ?? []).join(" · ");
  const rows = known.map(([name, value]) => el("tr", {}, el("th", {}, name), el("td", {}, value)));
  const label = `Game ${game + 1} of ${games}${unread ? `, ${unread} unread` : ""}…`;
  const hasList = (games > 1 && mode === "analysis") || unread > 0;
  fill(
    byId("about"),
    hasList && button(label, () => send({ type: "games" }), { "data-key": "games", disabled: !isOnline }),
    rows.length > 0 && el("details", {}, el("summary", {}, title || "Tags"), el("table", {}, ...rows)),
  );
}

/**
 * @param {Games} list
 * @param {Scene} scene
 * @param {Controls} controls
 */
export async function chooseGame({ games, unread }, { state, seat }, { send }) {
  const [search, list] = [
    el("input", { type: "search", "aria-label": "Search the games" }),
    el("div", { class: "games" }),
  ];
  const entries = games.map(({ white, black, event, date, result, plies }, at) => ({
    at,
    players: `${at + 1}. ${white || "?"} – ${black || "?"}`,
    details: [result, event, date, `${plies} half-moves`].filter(Boolean).join(" · "),
  }));
  const disabled = !seat.host || state.mode !== "analysis";
  const show = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    const found = entries.filter(({ players, details }) =>
      words.every((word) => `${players} ${details}`.toLowerCase().includes(word)),
    );
    const first = Math.max(
      0,
      Math.min(found.findIndex(({ at }) => at === state.game) - 20, found.length - MOST_LISTED),
    );
    const rows = found
      .slice(first, first + MOST_LISTED)
      .map(({ at, players, details }) =>
        el(
          "button",
          { value: at, disabled, "aria-current": at === state.game && "true" },
          el("b", {}, players),
          el("small", {}, details),
        ),
      );
    fill(
      list,
      ...rows,
      found.length > MOST_LISTED && el("small", {}, `${found.length - MOST_LISTED} more: search to find them.`),
    );
  };
  search.placeholder = "Search by player, event, date or number";
  search.addEventListener("input", show);
  show();
  const faults = unread.slice(0, MOST_LISTED).map((why) => el("p", {}, why));
  const left =
    unread.length > 0 &&
    el("details", { class: "problem" }, el("summary", {}, `${unread.length} could not be read`), ...faults);
  const chosen = ask("Games", search, list, left, footer("Close"));
  list.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
  if (await chosen) send({ type: "open", game: Number(await chosen) });
}
