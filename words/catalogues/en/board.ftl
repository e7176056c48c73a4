# $side is White or Black.

UnknownVariant = unknown variant '{ $name }'; choose { $choices }
NoSquare = '{ $text }' is not a square; squares are a1 to h8 or 1 to 32
LightSquare = { $square } is a light square; pieces stand on dark squares only
SquareUsedTwice = square { $square } ({ $number }) is used twice
UncrownedMan = the { $side } man on { $square } ({ $number }) stands on its crowning rank; write K{ $square } for a king
TooManyPieces = { $side } has { $pieces } pieces; a side has at most twelve
EmptyBoard = the board is empty
TextTooLong = the text is longer than { $bytes } bytes

MalformedFen = { $cause }; a FEN looks like W:Wc3,Ke1:Bf6,h8
PiecesListedTwice = { $side }'s pieces are listed twice
PiecesMissing = { $side }'s pieces are missing
NoSideToMove = '{ $text }' is no side to move
NoColour = '{ $text }' starts with no colour
MixedSquares = '{ $text }' is not written as the squares before it are
NoRange = '{ $text }' is no range

MalformedMove = '{ $text }' is not a move; a move looks like c3-d4, d4:f6 or 11-15
IllegalMove = { $text } is illegal; the legal moves are { $legal }
MoveAfterEnd = { $text } is illegal; the game is over and there is no legal move
AmbiguousMove = { $text } is ambiguous; it could be { $candidates }
PassedTurn = a turn can be passed only in the first move of a Russian or Brazilian ballot
AtPly = ply { $ply }
