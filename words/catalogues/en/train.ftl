# The errors of damka-train.

NotFiniteIn = expected a finite number in { $range }
NotOfThisCommand = it is not a file of this command
NoTablesToTrainWith = { $path } has no { $variant } tables with distances; run `damka endgame build --variant { $variant }`
OtherSelfPlay = its { $series } shards were played with other settings ({ $differences }); choose another --seed or --out
ShardOfOtherVariant = it holds { $own } games, not { $variant }
TooFewPositions = the folders hold too few positions; name those that `selfplay --out` has filled
FitDiverged = the fit diverged in epoch { $epoch }; lower --rate
OtherTuning = { $cause }; choose another --out, and give --with { $values } to start from it
TunedForOtherVariant = it was tuned for { $own }, not { $variant }
TunedWithOtherNetwork = it was tuned with another network
ParameterTwice = it holds the parameter { $name } under two names
NotAWinLine = it is not a variant, a FEN and perhaps a number of plies
UnusedLines = { $count } of the lines could not be used
NothingToTry = there is no position to try
TablesTooSmall = this needs tables of { $least_pieces } pieces or more
