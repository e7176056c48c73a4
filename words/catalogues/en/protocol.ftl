## Hub

UnknownNotation = unknown notation '{ $name }'; choose { $choices }
OtherNotationFits = { $cause }; the moves fit the { $notation } notation, so set the notation parameter or --notation to { $notation }
MalformedPositionString = '{ $text }' is not W or B and then 32 of w, b, W, B and e
PosWithoutPosition = pos needs pos, fen, start or moves
LevelNotANumber = { $name } '{ $text }' is not a number
CommandsDropped = { $count } commands were dropped, because too many were waiting
VariantNotPlayed = this engine does not play { $variant }
NoPositionToSearch = there is no position to search
NoMoveToSearch = the game is over: there is no legal move
CannotStartSearchThread = cannot start a thread
WaitingForHubCommands = Damka is waiting for Hub commands. Type quit, then try `damka analyze` or `damka --help`.
InputCutSearchShort = the end of input cut a search short; keep the input open until the engine has sent done

## Another engine

EmptyEngineCommand = the engine's command is empty
UnclosedQuoteInCommand = the command '{ $command }': missing closing quote
NoWorkingFolder = there is no folder { $dir }
EngineNotStarted = it cannot be started: { $cause }
EngineEnded = it ended with { $status }
EngineClosedOutput = it closed its output
EngineFlooded = it flooded its output
EngineSilent = it did not send '{ $reply }' in time
EngineLacksVariant = it does not play { $variant }
EngineLacksParameter = it has no parameter '{ $name }', only { $known }
AfterSaying = { $cause }, after saying: { $words }

## Engine libraries

UnloadableLibrary = it cannot be loaded as a { $bits }-bit library for this system: { $message }
LibraryFolderRefused = its folder cannot be made the working directory
LibraryLacksExport = it does not export { $name }; is it of the other interface?
LibraryGameType = it plays game type { $number }, which Damka does not
LibraryLacksCommand = the library does not know that command
LibraryHashAfterInit = the library takes it only before init
LibraryMove = the library's move
LibraryLeftBadPosition = the library left a position that no legal move leads to
LibraryGaveNoMove = the library returned no move, and had reported no legal one
# CheckerBoard takes this reply to mean that a command is not known.
UnknownEngineCommand = ?
SearchPanicked = the search has failed
