NotABook = это не дебютная книга Damka
PlayedFrom = { $cause } (из позиции { $fen })
FromEitherStart = { $from_start }; из позиции { $fen }: { $from_fen }
FenOnLine = в строке { $line }
MovesAfterFault = эти ходы идут после ошибки в строке { $line }
