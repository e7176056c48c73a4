"""Random actions and edits, after which every game must be legal and none may have vanished."""

import random

import pytest
from playwright.sync_api import expect
from tab import BLUNDERED

SEED = 17
ACTIONS = 400
BUTTONS = """mode-play mode-analyse mode-analyse mode-edit edit-done edit-clear edit-start first back back forward last
flip undo undo redo remove remove promote promote take-back hint theme language engine-on""".split()
CHANGES_MAIN_LINE = ["undo", "redo", "remove", "promote", "take-back"]
TEXTS = [BLUNDERED, "W:Wh4:Bb8", '1. c3-d4 ({why not} 1. a3-b4) /FEN "B:Wh4:Bb8"/ b8-a7 1-0', "1. 11-15 23-19"]
# It fails on the first game that the back end will not write, or that does not read back the same.
CHECK_ALL = """async () => {
  const [api, store] = await Promise.all([import('./api.js'), import('./store/games.js')]);
  const games = await store.allGames();
  for (const game of games) {
    const pdn = await api.writeGame(game);
    if (pdn !== await api.writeGame(await api.readGame({ pdn }))) throw new Error(pdn);
  }
  return games.map(({ id }) => id);
}"""


def press_if_there(tab, id):
    tab[id].evaluate("(it) => it.checkVisibility() && it.click()")
    return id


def random_move(tab, choice):
    """It does not wait for the page, so the view may be stale or the move not allowed."""
    if legal := tab.state("state.view?.legal"):
        tab.press(*choice(legal)["paths"][0])


def reopen(tab, source):
    tab.click("library")
    expect(tab["library-dialog"]).to_be_visible()
    tab.rows.nth(source.randrange(1000) % tab.rows.count()).click()
    expect(tab["library-dialog"]).to_be_hidden()


def restart(tab, back_end, choice):
    back_end.stop()
    press_if_there(tab, choice(["forward", "back"]))
    random_move(tab, choice)
    back_end.start()
    tab.settle()


def test_random_actions_in_two_tabs(open_tab, back_end):
    source = random.Random(SEED)
    choice = source.choice
    tabs = [open_tab(), open_tab()]
    actions = {
        lambda tab: random_move(tab, choice): 40,
        lambda tab: press_if_there(tab, choice(BUTTONS)): 45,
        lambda tab: tab["comment"].is_visible() and tab["comment"].fill(choice(["", "note", "два слова"])): 4,
        lambda tab: tab.reload(): 3,
        lambda tab: tab.load(choice(TEXTS)): 2,
        lambda tab: tab.new_game(colour=choice(["white", "black"]), level="0", clock="10+5"): 2,
        lambda tab: reopen(tab, source): 3,
        lambda tab: restart(tab, back_end, choice): 1,
    }
    seen, played = set(), {}
    for action in source.choices(list(actions), list(actions.values()), k=ACTIONS):
        if source.random() < 0.1:
            tabs.reverse()
        tabs[0].page.bring_to_front()
        pressed = action(tabs[0])
        games = tabs[0].games()
        assert seen <= {game["id"] for game in games}
        seen = {game["id"] for game in games}
        now = {game["id"]: [it for it in game["items"] if "move" in it] for game in games}
        if pressed not in CHANGES_MAIN_LINE:
            assert all(now[id][: len(moves)] == moves for id, moves in played.items())
        played = now
    assert seen <= set(tabs[1].page.evaluate(CHECK_ALL))
    assert len(seen) > 10 and sum(game["lastStepId"] for game in tabs[0].games()) > 60


# Each step keeps its position, and only a deletion loses any, or a comment: the step itself and what follows it.
EDIT_AT_RANDOM = """async ([pdn, isContest, numbers]) => {
  const [api, edits, boxes, { newGame }, { pathTo, placeOf, treeOf }] = await Promise.all(
    ['./api.js', './game/edits.js', './game/comments.js', './game/game.js', './game/tree.js'].map((it) => import(it)));
  const game = newGame(await api.readGame({ pdn }));
  const contests = await import('./game/contest.js');
  if (isContest) game.contest = contests.newContest('white', 0, null);
  const kinds = ['move', 'move', 'move', 'move', 'move', 'promote', 'promote', 'delete', 'comment'];
  if (isContest) kinds.push('take back', 'take back');
  const pick = (some) => some[numbers.pop() % some.length];
  const places = (nodes) => new Set(nodes.map((node) => JSON.stringify(placeOf(game, node))));
  const all = () => [...treeOf(game).nodes.values()];
  while (numbers.length > 3) {
    const [node, before] = [pick(all()), JSON.stringify(game.items)];
    const kind = pick(kinds);
    const kept = places(all().filter((it) => kind !== 'delete' || !pathTo(it).some(({ id }) => id === node.id)));
    const tipId = treeOf(game).tip.id;
    if (kind === 'move') {
      const move = pick((await api.describe(placeOf(game, node))).legal.slice(0, 3));
      const id = move ? edits.tryMove(game, node.id, move.text) : node.id;
      if (!treeOf(game).nodes.has(id)) return `not added: ${before}`;
      if (game.result !== '*' && tipId !== treeOf(game).tip.id) return `played on: ${before}`;
    } else if (kind === 'promote') {
      const id = edits.promote(game, node.id);
      if (treeOf(game).nodes.get(id).line !== game.items) return `not promoted: ${node.id} ${before}`;
    } else if (kind === 'take back') {
      contests.finish(game, tipId, { result: 'draw', rule: 'agreement' });
      contests.takeBack(game);
    } else if (kind === 'delete') edits.deleteMove(game, node.id);
    else {
      const side = pick(['before', 'after']);
      if (!boxes.commentAt(node, side)) boxes.setComment(game, node.id, side, `note ${numbers.length}`);
    }
    const comments = kind === 'delete' ? [] : before.match(/"comment":".*?"/g) ?? [];
    if (!comments.every((it) => JSON.stringify(game.items).includes(it))) return `${kind} lost a comment: ${before}`;
    const now = places(all());
    if (![...kept].every((place) => now.has(place))) return `${kind} ${node.id} lost a position: ${before}`;
    await api.writeGame(game);
  }
}"""


@pytest.mark.parametrize(("result", "is_contest"), [("*", False), ("1-0", False), ("*", True)])
def test_random_edits_keep_every_other_position(tab, result, is_contest):
    odd = '(1. g3-h4) 1. c3-d4 ((1. e3-f4) {why} 1. a3-b4) ({just words}) b6-a5 /FEN "W:Wc3,h4:Bb8"/ (c3-b4) h4-g5 '
    source = random.Random(SEED)
    for _ in range(15):
        numbers = [source.randrange(10**6) for _ in range(150)]
        assert tab.page.evaluate(EDIT_AT_RANDOM, [odd + result, is_contest, numbers]) is None
