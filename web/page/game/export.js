// A game as it is written out.

import { isMark, isStep } from "./game.js";

/** @param {Item} item */
const contentOf = (item) => JSON.stringify(item, ["move", "comment"]);

/** @type {(note: Note, ownNotes: Line, language: string) => Line} The user's own mark outranks the review's. */
function merged({ mark, remark, better, refutation }, ownNotes, language) {
  const comments = remark[language] ? [{ comment: remark[language] }] : [];
  const lines = [better, refutation].filter((moves) => moves.length).map((moves) => moves.map((move) => ({ id: 0, move })));
  // A game that is reviewed twice gets each note once.
  const added = [...comments, ...lines].filter((item) => !ownNotes.map(contentOf).includes(contentOf(item)));
  return [...(mark && !ownNotes.some(isMark) ? [{ mark }] : []), ...ownNotes, ...added];
}

/** @type {(game: Game, language: string) => Game} With the review's marks, remarks and lines among its own. */
export function withReview(game, language) {
  const starts = game.items.flatMap((item, place) => (isStep(item) || place === 0 ? [place] : []));
  const items = starts.flatMap((start, place) => {
    const [first, ...ownNotes] = game.items.slice(start, starts[place + 1]);
    const note = isStep(first) && game.review[first.id];
    return [first, ...(note ? merged(note, ownNotes, language) : ownNotes)];
  });
  return { ...game, items };
}

/** @type {(game: Game) => Game} The text of a faulty game follows its moves, in comments that can hold anything. */
export function withFault(game) {
  const lines = game.fault?.text.split("\n") ?? [];
  return { ...game, items: [...game.items, ...lines.map((line) => ({ lineComment: ` ${line}` }))] };
}
