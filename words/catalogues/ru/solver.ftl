GameOverWon = Партия окончена победой { OfSide }: { $reason }.
GameOverDrawn = Партия окончена вничью: { $reason }.
SideHasNoMove = у { OfSide } нет ходов
DrawByRepetition = троекратное повторение позиции
DrawByKingMoves = { $moves } ходов одними дамками
DrawByLoneKing = три дамки или больше не поймали одинокую дамку за { $moves } ходов
DrawByUnchangedMaterial = { $moves } ходов без взятий и превращений при дамках у обеих сторон
DrawByLongDiagonal = одинокая дамка удерживала большую дорогу { $moves } ходов

ProofLacksMove = в нём не хватает хода
ProofHasIllegalMove = в нём есть невозможный ход
ProofFallsShort = один из вариантов не даёт этого результата
ProofRepeats = один из вариантов кончается ничьей из-за повторения позиции
