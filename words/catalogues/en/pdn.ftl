InGame = line { $line }, game { $game }
AtMove = move { $number }
InFenTag = FEN tag
InSetup = set-up
InVariation = in a variation, { $cause }

NotAMove = '{ $text }' is not a move
NotATag = '{ $text }' is not a tag like [Name "value"]
NotASetup = '/' starts no set-up like /FEN "W:Wc3:Bf6"/
UnclosedVariation = a variation is never closed
UnclosedComment = a comment is never closed
StrayBrace = '{ "}" }' closes no comment; comments cannot be nested
StrayBracket = '{ $closer }' closes no variation
OutOfTurn = in a variation, '{ $number } { $text }' does not follow the move before it; give each alternative its own brackets
TwoResults = the Result tag says { $tagged }, but the moves end with { $written }
NoSuchMove = it has moves { $first } to { $last }, and no { $wanted }

TooManyTags = a game has at most { $tags } tags of { $bytes } bytes
NestedTooDeep = variations are nested more than { $most } deep
WordTooLong = a word is longer than { $bytes } bytes
CommentTooLong = a comment is longer than { $bytes } bytes
GameTooLong = the game is longer than { $bytes } bytes

LargerBoard = square { $square } is on a board larger than 8x8
GameTypeOfOtherBoard = GameType { $value } is not on an 8x8 board
UnsupportedGameType = GameType { $value } is not supported; Damka plays { $choices }
UnsupportedVariantTag = the variant '{ $name }' is not supported
UnknownVariantTag = the variant '{ $name }' is not known
TagsDisagree = its GameType tag says { $by_number }, and its Variant tag { $by_name }
OtherVariant = it is a game of { $own }, not of { $wanted }

## A whole file

VariantInferred = game { $game } has no GameType tag, and is read as { $variant }; --variant overrides that
TextPassedOver = line { $line }: text outside any game was passed over (lines in all: { $lines })
GamesFitNoVariant = games that have no GameType tag and fit no variant: { $misfits } of { $games }; this may be a variant that Damka does not play
FileHasNoGames = it holds no games
FaultyGames = faulty games: { $faulty } of { $games }
FaultyGamesUsed = faulty games, used only as far as they go: { $faulty }
UnreadFiles = files that could not be read: { $files }
