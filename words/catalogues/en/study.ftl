# $side is White or Black.

SideName = { $side }
VariantName = { $variant ->
    [brazilian] Brazilian draughts
    [pool] Pool checkers
    [english] English draughts
   *[russian] Russian draughts
}

## Assessments. They stand inside sentences.

WordsAndSign = { $words } ({ $sign })
GameIsEqual = the game is equal
SideIsSlightlyBetter = { $side } is slightly better
SideIsBetter = { $side } is better
SideIsWinning = { $side } wins

## Notes on a move. $mark is one of the next three.

MarkInaccuracy = Inaccuracy
MarkMistake = Mistake
MarkBlunder = Blunder
RemarkNow = { $mark }: now { $assessment }.
RemarkLessAhead = { $mark }: it gives up part of the advantage, though { $assessment }.
RemarkFurtherBehind = { $mark }: it makes the defence harder, and { $assessment }.
RemarkOnlyMove = The only move: { $assessment }.
MissesCombination = It misses a combination.
AllowsCombination = It allows a combination.
StartsCombination = It starts a combination.
BetterLine = Better:
WeakerLine = Weaker:
RefutationLine = Refutation:
DefenceLine = Best defence:
TableDraw = Endgame tables: a draw.
TableWinSpoiled = Endgame tables: a draw, since a move limit spoils the win.
TableWin = Endgame tables: { $side } { $moves ->
    [0] has won
    [one] wins in { $moves } move
   *[other] wins in { $moves } moves
}.
TableWinUnsettled = Endgame tables: { $side } wins in { $moves } moves, but it is not settled whether a move limit comes first.

## A whole game

RemarkFaultyGame = This game is faulty, and is annotated as far as it can be read (line { $line }, { $cause }).
RemarkFaultyText = It was written as follows.
ReviewSummary = moves { $moves }, inaccuracies { $inaccuracies }, mistakes { $mistakes }, blunders { $blunders }, missed combinations { $combinations }, points given away { $points }
ReviewHeading = Game { $number }
GraphCaption = The light area is White's expected score, move by move.

## Exercises

ExercisesHeading = Exercises
AnswersHeading = Answers
TaskToWin = { $side } to move and win
TaskToSave = { $side } to move and save the game
PuzzleGrade = Difficulty { $grade } of { $most }
FoundInGame = It was found in the game.
MissedInGame = The game went { $played }.
PuzzleGoesOn = Then { $moves } — { $assessment }.
PuzzleSolved = Now { $assessment }.

## annotate, puzzles, games and diagram

PageIsPdn = --out and --html name the same file
PageOverGames = --html would replace { $path }, which is named like a file of games
WroteFile = Wrote { $path }.
WroteGames = Wrote { $path } (games: { $games }).
OldFileLeft = { $path } is left as it was.
GameOutOfRange = the file's games are 1 to { $games }
FaultyGamesAnnotated = faulty games, annotated only as far as they go: { $faulty } of { $games }
PuzzlesFound = Puzzles: { $puzzles }, from games: { $games }.
GamesFound = Games found: { $found } of { $games }.
DuplicatesCountedOnce = Those that an earlier file holds too are counted once: { $games }.
SeveralPlayersMatch = --player fits { $players } names, whose games are put together: { $names }
ExpectedPlayerName = expected a name, or a part of one
ExpectedYears = expected a year or a range of years, such as 1950 or 1947-1950
ResultNeedsSide = --result win or loss needs --player or --color, to say whose it is
ColorNeedsPlayer = --color needs --player, or --result win or loss
NotAnSvgName = the drawing is SVG, so its name must end in .svg
NotAnArrow = an arrow leads from one square to another, as in c3-d4
