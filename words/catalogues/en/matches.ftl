## Arguments

NotAShard = expected I/N, with I from 1 to N
NotEloBounds = expected two rising numbers within { $most }, such as 0,5
NotALead = expected a number of men above 0
NotAnErrorRate = expected a number between 0 and 0.5
EmptyPath = expected a path
EmptyClock = the clock has no time
NoSuchEngine = a setting is for engine { $number }, but the engines are 1 to { $count }
SprtNeedsTwoEngines = --sprt is for two engines and one shard
NoTablesToAdjudicate = --adjudicate-tables needs `damka endgame build --variant { $variant } --pieces { $pieces }` first
TooManyOpenings = it has over { $most } openings
OpeningIsOver = opening { $number } cannot be played. { $ending }

## Engines

MatchEngine = engine '{ $command }'
NoEngineFiles = none of its files is known, so a change to it would go unnoticed; name them with --reads
EngineFileChanged = its file { $path } has changed during the match; if it writes that file, give --writes { $path }
LogNameTaken = a match needs that name; choose another for the log
EngineStderrIsIn = The standard error of { $engine } is in { $path }.

## Forfeits

MoveTooLate = it took { $seconds } seconds
MovesKeptLate = it kept overstepping its time, and last took { $seconds } seconds of { $allowed }
# $kind is crash, time, hang, flood or illegal move.
ForfeitedGame = game { $number } ({ $kind }): { $cause }
LastForfeitOf = the last forfeit of { $engine } was { $game }
EngineKeepsFailing = { $engine } keeps failing: { $cause }
ForfeitStreak = it forfeited { $games } games in a row, which are not counted
ManyForfeits = it has forfeited { $forfeits } of its { $games } games
OnlyForfeits = it has forfeited { $forfeits } of its { $games } games, and played none to the end
WithIndentedLine = { $first }{"\u000A  "}{ $next }
LastForfeitWas = The last was { $game }
AdviseMargin = If it loses on time because the machine is busy, give the match a lower --concurrency, or start another with a larger --margin.
AdviseAllowForfeits = --allow-forfeits counts any number of forfeits as losses.
SprtByForfeits = the SPRT has no verdict, since it was the forfeits that took it to a bound

## Journals

NotAJournal = it is not the journal of a Damka match
DamagedLine = it is damaged ({ $cause })
WrongLineChecksum = its checksum does not fit
LineAgainstPdn = its game's number or result is not that of its PDN
DamagedGame = it is damaged ({ $cause }); delete the line, and the match plays that game again
NotOfThisMatch = it is not a game of this match
MatchIsRunning = another match is running in it
GamesOfNoMatch = it has a games.pdn that is not from a match; choose another folder
OtherMatch = it holds a match with { $difference }; choose another folder
CannotMerge = it holds a match with { $difference }; it cannot be merged with { $first }
OtherMatchSettings = other settings ({ $names })
OtherMatchEngines = other engines (engine { $number } differs in its file { $file })
OtherShard = it holds shard { $index }/{ $count }; each shard needs its own folder
GamesOverJournal = the games would overwrite it

## The end of a run

MatchGamesAreIn = The games are in { $path }.
EarlierRunPlayed = An earlier run played { $games } of them.
EarlierFilesUnknown = that run did not record the engines' files. If one has changed since, choose another --out.
SurplusGames = The folder holds { $games } games beyond --games; `damka report` counts them too.
PartOfMatch = These folders hold { $games } of the match's { $planned } games.
MatchOnlyRepeats = The match stopped after { $games } games, because the openings have run out and the engines only repeat their games. Use --openings random for new ones.
MatchInterrupted = interrupted; the same command goes on from here
