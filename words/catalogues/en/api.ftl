UnknownOption = there is no option '{ $name }' here
NotASwitch = '{ $text }' is not true or false
NotSeconds = '{ $text }' is not a number of seconds, from 0 up
UnusableCertificate = the certificate is not used: { $cause }
NoTimeForCertificate = this position takes longer to look up than the move has, so the game goes on without it

## The player's options, as help and as labels

OptionThreads = Threads
OptionHash = Megabytes of transposition table
OptionLines = How many of the best moves get a line of their own
OptionMoveOverhead = Milliseconds that are kept back from the clock for each move
OptionBook = Use the opening book
OptionBookPly = The plies of a game for which the book is used
OptionBookFile = A book from `damka book build`
OptionTables = Use the endgame tables
OptionEndgameDir = Where the endgame tables are
OptionBbSize = The most pieces for which the tables are used
OptionCertificate = A proof from `damka solve --certificate` or `damka prove`, to show and to play by
OptionSkill = The level of play, from 0 to 8
OptionSeed = Fixes the choice of book moves, and a weak level's errors
OptionNetwork = A network from `damka-train fit`
OptionAmbitious = Avoid exchanges when moves are equally good
OptionSearchParams = Changes to the numbers of the search, as `damka-train tune` prints them

## Calls

BadRequest = the request is malformed: { $message }
UnknownCall = there is no call '{ $name }'
IncrementWithoutClock = increment needs a clock
NoGameInText = there is no FEN or game in this text
NoGameInString = the text holds no game; a string is PDN, not a file's name
NamelessTag = a tag has no name
NotAResult = '{ $text }' is not a result
NotAMark = '{ $text }' is not a mark
TooLongToReview = a game to review may have { $plies } plies at most

## The server

CannotServe = cannot serve on port { $port }
OpenTheAddress = Open that address in a browser. Ctrl-C stops the server.
OfEngine = engine '{ $command }'
NoCommonVariant = it plays none of Damka's variants
AllEnginesBusy = every engine is busy; close another tab
# The page asks again after an error with this code.
EngineStopped = { $cause }
EngineCrashed = it has crashed
