ThreadsOutOfRange = cannot use { $threads } threads; the range is 1 to { $most }
ThreadsRefused = cannot use { $threads } threads; the system would not start them
HashRefused = cannot use { $megabytes } MB of hash; the range is 1 to { $most }, within the free memory
NotANetwork = it is not a Damka network
NetworkShape = its shape is { $found }, and this Damka evaluates { $largest }
NetworkSizes = { $layers } in { $phases } phases and { $buckets } buckets with { $patterns } x { $pattern_sums } pattern weights
UnknownParameter = there is no parameter { $name }

## The player

NoSuchSkill = there is no skill level { $skill }; the range is 0 to { $most }
NoLines = the number of lines must be at least 1
NoMovesToConsider = there is no move to consider
UnusableTable = an endgame table is not used: { $cause }
MoreUnusableTables = { $count } more tables are not used; 'damka endgame verify' lists them
RefusedProof = the checker has refused a proof that { $side } { $aim ->
    [win] wins
   *[draw] does not lose
} in { $fen } ({ $variant }), since { $cause }. Unless an endgame table is damaged, this is a fault in Damka; please report it
ForeignNetwork = the network was trained for { $own }, and this game is { $variant }

## Books

BookOfOtherVariant = it is a book for --variant { $variant }
BookOfOtherNodes = it was built with --nodes { $nodes }; give that, or another --out
BookWithoutNodes = { $path } does not record its --nodes, and goes on with { $nodes }.
