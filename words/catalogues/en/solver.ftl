## How a game has ended. $side is White or Black.

GameOverWon = The game is over and { $side } has won: { $reason }.
GameOverDrawn = The game is over and it is a draw: { $reason }.
SideHasNoMove = { $side } has no move
DrawByRepetition = threefold repetition
DrawByKingMoves = only kings moved for { $moves } moves
DrawByLoneKing = three kings or more did not catch the lone king in { $moves } moves
DrawByUnchangedMaterial = no capture or crowning for { $moves } moves with kings on both sides
DrawByLongDiagonal = the lone king held the long diagonal for { $moves } moves

## Why the checker refuses a proof

ProofLacksMove = it lacks a move
ProofHasIllegalMove = it has an illegal move
ProofFallsShort = a line ends in less than that
ProofRepeats = a line is drawn by repetition
