// The back end's errors in Russian. It writes them in English, as the command line does.

import { isRussian, t } from "./translate.js";

/**
 * Each English form with its Russian one. {} is the user's own text or a number, and stays as it is. {+} is a part that
 * is itself translated.
 */
const FORMS = [
  ["line {}, game {}: {+}", "строка {}, партия {}: {+}"],
  ["in a variation, '{}' does not follow the move before it; give each alternative its own brackets",
    "в варианте ход «{}» не следует за предыдущим; заключите каждое продолжение в свои скобки"],
  ["in a variation, {+}", "в варианте, {+}"],
  ["move {}: {+}", "ход {}: {+}"],
  ["FEN tag: {+}", "тег FEN: {+}"],
  ["set-up: {+}", "расстановка: {+}"],

  ["'{}' is not a move; a move looks like c3-d4, d4:f6 or 11-15", "«{}» — не ход; ход записывают так: c3-d4, d4:f6 или 11-15"],
  ["'{}' is not a move", "«{}» — не ход"],
  ["{} is illegal; the legal moves are {}", "{} сыграть нельзя; возможные ходы: {}"],
  ["{} is illegal; the game is over and there is no legal move", "{} сыграть нельзя: партия окончена"],
  ["{} is ambiguous; it could be {+}", "запись {} неоднозначна: это может быть {+}"],
  ["'{}' is not a square; squares are a1 to h8 or 1 to 32", "«{}» — не поле; поля обозначают от a1 до h8 или от 1 до 32"],
  ["{} is a light square; pieces stand on dark squares only", "{} — светлое поле, а шашки стоят только на тёмных"],
  ["{}square {} is on a board larger than 8x8", "{}поле {} есть только на доске больше, чем 8×8"],

  ["square {} is used twice", "поле {} занято дважды"],
  ["the {+} man on {} stands on its crowning rank; write {} for a king", "у {+} простая на {} стоит на дамочном поле; дамку записывают как {}"],
  ["{+} has {} pieces; a side has at most twelve", "у {+} слишком много шашек ({}): их не больше двенадцати"],
  ["the board is empty", "доска пуста"],
  ["{+}; a FEN looks like W:Wc3,Ke1:Bf6,h8", "{+}; FEN выглядит так: W:Wc3,Ke1:Bf6,h8"],
  ["{+}'s pieces are listed twice", "шашки {+} перечислены дважды"],
  ["{+}'s pieces are missing", "не указаны шашки {+}"],
  ["'{}' is no side to move", "«{}» не указывает, чей ход"],
  ["'{}' starts with no colour", "в начале «{}» не указан цвет"],
  ["'{}' is not written as the squares before it are", "«{}» записано не так, как поля перед ним"],
  ["'{}' is no range", "«{}» — не диапазон полей"],
  ["White", "белых"],
  ["Black", "чёрных"],

  ["there is no FEN or game in this text", "в этом тексте нет ни FEN, ни партии"],
  ["'{}' is not a tag like [Name \"value\"]", "«{}» — не тег вида [Имя \"значение\"]"],
  ["a variation is never closed", "вариант не закрыт скобкой"],
  ["a comment is never closed", "комментарий не закрыт скобкой"],
  ["'}' closes no comment; comments cannot be nested", "лишняя скобка «}»; комментарии не бывают вложенными"],
  ["'{}' closes no variation", "лишняя скобка «{}»"],
  ["'/' starts no set-up like {}", "после «/» нет расстановки вида {}"],
  ["GameType {} is not on an 8x8 board", "GameType {}: доска не 8×8"],
  ["GameType {} is not supported; Damka plays 21, 23, 25 and 26", "GameType {} не поддерживается; есть только 21, 23, 25 и 26"],
  ["unknown variant '{}'; the variants are {} and {}", "неизвестные правила «{}»; есть {} и {}"],
  ["the variant '{}' is not supported", "правила «{}» не поддерживаются"],
  ["the variant '{}' is not known", "правила «{}» неизвестны"],
  ["its GameType tag says {}, and its Variant tag {}", "в теге GameType указаны правила «{}», а в теге Variant — «{}»"],
  ["the Result tag says {}, but the moves end with {}", "в теге Result указано {}, а после ходов — {}"],

  ["variations are nested more than {} deep", "глубина вложенных вариантов больше {}"],
  ["a game has at most {} tags of {} bytes", "в партии не больше {} тегов по {} байт"],
  ["a game may have {} plies at most", "в партии не больше {} полуходов"],
  ["{+} is longer than {} bytes", "{+} длиннее {} байт"],
  ["a word", "слово"],
  ["a line", "строка"],
  ["a comment", "комментарий"],
  ["the text", "текст"],
  ["the game", "партия"],
  ["the request is too large", "запрос слишком велик"],

  ["the game is over", "партия окончена"],
  ["every engine is busy; close another tab", "все движки заняты; закройте другую вкладку"],
  ["the server does not answer", "сервер не отвечает"],
  ["the engine cannot be downloaded", "не удалось загрузить движок"],
  ["the engine has failed", "сбой движка"],
  ["{} or {+}", "{} или {+}"],
];

const GAP = /\{\+?\}/g;
const PATTERNS = FORMS.map(([english, russian]) => {
  const literals = english.split(GAP).map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return { pattern: new RegExp(`^${literals.join("(.*?)")}$`, "s"), russian };
});

/** @type {(english: string) => string} */
function inRussian(english) {
  for (const { pattern, russian } of PATTERNS) {
    const parts = pattern.exec(english)?.slice(1);
    if (parts) return russian.replace(GAP, (gap) => (gap === "{+}" ? inRussian : String)(parts.shift() ?? ""));
  }
  return english;
}

/** @param {unknown} error An error, or its message. */
export function errorText(error) {
  if (error instanceof DOMException) return t("browserRefused", error.name);
  const message = error instanceof Error ? error.message : String(error);
  return isRussian() ? inRussian(message) : message;
}
