ErrorLine = error: { $cause }
WarningLine = warning: { $cause }
# Arguments that do not go together, which clap cannot see. The exit status is 2.
Misuse = { $cause }
# Whoever read standard output has had enough, as `head` does. That is no failure.
ReaderGone = standard output was closed
StandardOutput = standard output

SeeHelp = { $cause }; try --help
UnknownArgument = '{ $name }' is not known here
MissingArgument = { $name } is needed
ConflictingArguments = { $name } cannot be used with { $other }
RepeatedArgument = { $name } is given twice
BadArgument = { $name } cannot be '{ $text }'
NotAnAmount = expected a number from 0 to a billion
NotPositiveSeconds = expected a number of seconds above 0

## analyze and solve

TwoStandardInputs = only one file can be standard input
NoSuchGame = it has no game { $number }
GameOfFile = game { $number }
SoundPartOfGame = the sound part of game { $number }
PositionUsed = The position before move { $next_move } is used.
BatchStopped = the batch was stopped before its end
PoolRefused = cannot use so many threads; the system would not start them
BeyondTables = the position has { $pieces } pieces, and the tables reach { $most }
NeededTableUnusable = a table that it needs cannot be used
