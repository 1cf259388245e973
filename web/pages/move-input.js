// From what a player clicked or typed to one move.

/** @import { Picker } from "./picker.js" */
/** @import { Move, Position, Scene } from "./types.js" */
import { chooseAmong, confirm } from "./dialogs.js";

/**
 * @param {Move} move
 * @param {Position} position
 */
function confirmTransfer({ from, to }, { pieces }) {
  const [giver, heir] = [from, to].map((square) => `${pieces[square]?.role} on ${square}`);
  const detail = `The ${heir} becomes royal, and the ${giver} ordinary. It takes your move, and you can do it only once.`;
  return confirm("Transfer royalty?", detail, "Transfer");
}

/** @param {Move | undefined} move */
const withoutDuck = (move) => move?.uci.split(",")[0];

/**
 * Asks for whatever the two squares of `moves` leave open. There is no move if the player backs out.
 * @param {Move[]} moves
 * @param {Scene} scene
 * @param {Picker} picker
 * @param {() => void} draw
 */
export async function completeMove(moves, { position, army }, picker, draw) {
  const distinct = [...new Map(moves.map((move) => [withoutDuck(move), move])).values()];
  const move = distinct.length > 1 ? await chooseAmong(distinct, position, army) : distinct[0];
  if (!move || (move.kind === "transfer" && !(await confirmTransfer(move, position)))) return undefined;
  const alike = moves.filter((other) => withoutDuck(other) === withoutDuck(move));
  if (alike.length === 1) return move;
  const chosen = picker.askForSquare(alike.flatMap(({ wall }) => wall ?? []));
  picker.board.drop(move.from, move.lands ?? move.to);
  draw();
  const square = await chosen;
  return alike.find(({ wall }) => wall === square);
}

/** @type {((written: string) => string)[]} The ways to compare two spellings, the strictest first. */
const FORMS = [
  (written) => written,
  (written) => written.replace(/[+#!?]+$/, ""),
  (written) =>
    written
      .toLowerCase()
      .replace(/[+#!?x=-]/g, "")
      .replace(/(?<!1)0/g, "o"),
];

/**
 * The move that `text` names. Capitals matter only where they must, as between `bxc3` and `Bxc3`.
 * @param {string} text
 * @param {Move[]} moves
 */
export function typedMove(text, moves) {
  const readings = FORMS.map((form) => moves.filter(({ uci, san }) => [uci, san].map(form).includes(form(text))));
  return readings.find((named) => named.length === 1)?.[0];
}
