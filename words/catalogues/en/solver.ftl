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
ProofHasSpareMoves = it has more moves than its lines need
ProofHasIllegalMove = it has an illegal move in { $fen }
ProofFallsShort = a line ends in less than is claimed, in { $fen }
ProofStartsAtEnd = it starts where the game is over, in { $fen }
ProofAssumesTooMuch = it relies on a position that it has not proved
ProofNeedsTables = it needs the { $variant } tables of { $pieces } pieces; 'damka endgame build' makes them

## Certificates

NotACertificate = it is not a Damka certificate
CertificateOfOtherVariant = it is a proof for --variant { $variant }
InPart = part { $part }
NothingToProve = there is nothing to prove. { $ending }
OtherProblem = it holds the proof of another problem: { $fen } ({ $variant }), with its own counts and repetitions
TablesNotWhole = the tables are not whole; run `damka endgame verify`
CertificateIsPdn = --out and --certificate name the same file
DamagedTop = it is damaged; delete it, and the same command goes on from the results of the jobs
TopTooLarge = the top of the proof is too large; it needs more --hash, larger jobs or larger endgame tables
ResultRefused = { $cause }. It is set aside as { $aside }, and the same command hands its job out again
ResultChanged = it has changed since it was checked
NoCertificate = no proof was found, so { $path } is not written
HalfCertificate = { $path } proves only that one side does not lose, since the rest has come from the tables without a proof
ProofStopped = stopped; the same command goes on
ProofProgress = Proved: { $value ->
    [at-least-a-draw] at least a draw
    [at-most-a-draw] at most a draw
   *[unknown] nothing yet
}. Jobs done: { $jobs }, with { $nodes } nodes. About { $left } are left.
