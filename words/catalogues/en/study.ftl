# $side is White or Black.

Side = { $side }
Variant = { $variant ->
    [brazilian] Brazilian draughts
    [pool] Pool checkers
    [english] English draughts
   *[russian] Russian draughts
}

## Assessments. They stand inside sentences.

Equal = the game is equal
SlightlyBetter = { $side } is slightly better
Better = { $side } is better
Wins = { $side } wins

## Notes on a move. $standing is an assessment, and $mark is one of the next three.

Inaccuracy = Inaccuracy
Mistake = Mistake
Blunder = Blunder
Now = { $mark }: now { $standing }.
LessAhead = { $mark }: it gives up part of the advantage, though { $standing }.
FurtherBehind = { $mark }: it makes the defence harder, and { $standing }.
OnlyMove = The only move: { $standing }.
MissesCombination = It misses a combination.
AllowsCombination = It allows a combination.
StartsCombination = It starts a combination.
BetterWas = Better:
Weaker = Weaker:
Refutation = Refutation:
Defence = Best defence:
TableDraw = Endgame tables: a draw.
TableWinSpoiled = Endgame tables: a draw, since a move limit spoils the win.
TableWin = Endgame tables: { $side } { $moves ->
    [0] has won
    [one] wins in { $moves } move
   *[other] wins in { $moves } moves
}.
TableWinUnsettled = Endgame tables: { $side } wins in { $moves } moves, but it is not settled whether a move limit comes first.

## A whole game

FaultyGame = This game is faulty, and is annotated as far as it can be read (line { $line }, { $cause }).
NotPdn = the text is not PDN
AgainstRules = a move or a position is impossible or ambiguous
OtherGame = Damka does not play this game
Unreadable = the file cannot be read
FaultyText = It was written as follows.
Summary = moves { $moves }, inaccuracies { $inaccuracies }, mistakes { $mistakes }, blunders { $blunders }, missed combinations { $combinations }, points given away { $points }
GameNumber = Game { $number }
Graph = The light area is White's expected score, move by move.

## Exercises

Exercises = Exercises
Answers = Answers
ToWin = { $side } to move and win
ToSave = { $side } to move and save the game
Grade = Difficulty { $grade } of { $most }
FoundInGame = It was found in the game.
MissedInGame = The game went { $played }.
Then = Then { $moves } — { $standing }.
Solved = Now { $standing }.
