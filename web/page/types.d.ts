// The types that the page's files share. docs/formats.md describes those that are stored.

import * as damka from "damka";

declare global {
  /** Both back ends answer as an engine of the npm package does. */
  type Ask = damka.Engine["ask"];
  type Analysis = damka.Analysis;
  type Colour = damka.Colour;
  type Ending = damka.Ending;
  type EngineLine = damka.Line;
  type ListedGame = damka.ListedGame;
  type Note = damka.Note;
  type Place = damka.Place;
  type Proved = damka.Proved;
  type Routes = damka.Routes;
  type TableResult = damka.TableResult;
  type View = damka.View;

  /** A move, or a FEN among the moves. */
  type Step = { id: number; move?: string; setup?: string };
  type Remark = { mark?: string; nag?: number; comment?: string; lineComment?: string };
  /** A line among the items is a variation. */
  type Item = Step | Remark | Line;
  /** The items of PDN, in their order. */
  type Line = Item[];
  type GameTree = Omit<damka.GameTree, "items"> & { items: Line };
  type Clock = { white: number; black: number; increment: number };

  /** What a game against the engine has besides its moves. */
  interface Contest {
    human: Colour;
    level: number | null;
    seed: number;
    ending: Ending | null;
    clock: Clock | null;
    pastClocks: Record<number, Clock>;
  }

  interface Game extends GameTree {
    id: string;
    changed: number;
    revision: number;
    lastStepId: number;
    contest: Contest | null;
    review: Record<number, Note>;
    fault: damka.Fault | null;
    link?: string;
  }

  /** The position after a step. */
  interface TreeNode {
    id: number;
    /** That of the root is the game's start. */
    step: Step;
    /** The line that has the step. */
    line: Line;
    parent: TreeNode | null;
    /** What follows in the same line. */
    next: TreeNode | null;
    /** `next`, and then the first steps of variations. */
    children: TreeNode[];
    remarks: Remark[];
    turn: Colour;
    /** That of the move to be played. The first mover's first move is 0. */
    ply: number;
  }

  type Moment = { snapshot: string; nodeId: number; group?: string };
  type Edits = { id: string; undo: Moment[]; redo: Moment[] };
  /** It may return the id of the position to show. */
  type Change = (game: Game, history: Edits) => number | undefined;
  type Loaded = { game: Game; canUndo: boolean; canRedo: boolean; nodeId?: number };

  type Setup = Pick<View, "turn" | "pieces" | "labels"> & { variant: string };
  type Trial = { mistakeId: number; move?: string; verdict?: string };
}
