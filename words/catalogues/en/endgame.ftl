TablePieces = tables hold 2 to { $most } pieces, not { $pieces }
UnknownTable = no table is called '{ $name }'; a name is like 2m1k-1m1k, with { $most } pieces at most
BuildFirst = { $cause }; build { $needed } before { $name }
NoMemoryForTable = not enough memory for a table of { $megabytes } MB
TooLittleMemory = { $table } needs { $needed } MB of memory with { $threads } thread(s), and { $available } MB are available
TooLittleDisk = the tables need about { $files } MB of disk space, and { $scratch } MB more while they are built, but { $free } MB are free
TableInUse = it cannot be replaced: { $cause }. The new table is kept as { $staged }. Close any program that uses the tables, and run the build again to put it in place

NoTablesInFolder = it holds no endgame tables
MissingTable = it is missing
NotATable = it is not a Damka endgame table
OtherTable = it holds another variant or material than its name says
DamagedHeader = its header is damaged or cut short
DamagedTable = it is damaged: its data does not match its checksums
WrongLength = it has { $found } bytes instead of { $expected }
WrongTotals = its totals disagree with its values
WrongValue = { $fen } disagrees with its successors

TablesNotBuilt = { $folder } has no { $variant } tables; `damka endgame build` makes them
TablesFailedCheck = the tables did not pass; `damka endgame build` with their --pieces makes missing and damaged files again
SpaceForTable = The { $variant } tables of { $name } will take about { $space } more in { $folder }.
SpaceForTables = The { $variant } tables of up to { $pieces } pieces will take about { $space } more in { $folder }.
TableProgress = { $pieces } pieces: { $percent }% done, about { $left } left
TablesBuilt = Done in { $seconds } s.
