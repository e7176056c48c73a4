NotABook = it is not a Damka book
PlayedFrom = { $cause } (played from { $fen })
FromEitherStart = { $from_start }; from { $fen }, { $from_fen }
FenOnLine = the FEN on line { $line }
MovesAfterFault = these moves follow the fault on line { $line }
