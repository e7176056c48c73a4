GameOverWon = Партия окончена победой { OfSide }: { $reason }.
GameOverDrawn = Партия окончена вничью: { $reason }.
SideHasNoMove = у { OfSide } нет ходов
DrawByRepetition = троекратное повторение позиции
DrawByKingMoves = { $moves } ходов одними дамками
DrawByLoneKing = три дамки или больше не поймали одинокую дамку за { $moves } ходов
DrawByUnchangedMaterial = { $moves } ходов без взятий и превращений при дамках у обеих сторон
DrawByLongDiagonal = одинокая дамка удерживала большую дорогу { $moves } ходов

ProofLacksMove = в нём не хватает хода
ProofHasSpareMoves = в нём больше ходов, чем нужно для его вариантов
ProofHasIllegalMove = в нём есть невозможный ход в позиции { $fen }
ProofFallsShort = один из вариантов не даёт заявленного результата: { $fen }
ProofStartsAtEnd = оно начинается там, где партия окончена: { $fen }
ProofAssumesTooMuch = оно опирается на позицию, которая в нём не доказана
ProofNeedsTables = ему нужны базы на { $pieces } шашек ({ $variant }); их строит «damka endgame build»

NotACertificate = это не сертификат Damka
CertificateOfOtherVariant = это доказательство для --variant { $variant }
InPart = часть { $part }
NothingToProve = доказывать нечего. { $ending }
OtherProblem = здесь доказывается другая задача: { $fen } ({ $variant }), со своими счётчиками и повторениями
TablesNotWhole = базы неполны; выполните `damka endgame verify`
CertificateIsPdn = --out и --certificate указывают на один и тот же файл
DamagedTop = файл повреждён; удалите его, и та же команда продолжит работу по результатам заданий
TopTooLarge = верхняя часть доказательства слишком велика; нужны больший --hash, более крупные задания или большие базы
ResultRefused = { $cause }. Файл отложен как { $aside }, и та же команда выдаст это задание снова
ResultChanged = он изменился после проверки
NoCertificate = доказательство не найдено, поэтому { $path } не записан
HalfCertificate = { $path } доказывает лишь, что одна из сторон не проигрывает: остальное взято из баз без доказательства
ProofStopped = остановлено; та же команда продолжит работу
ProofProgress = Доказано: { $value ->
    [at-least-a-draw] не хуже ничьей
    [at-most-a-draw] не лучше ничьей
   *[unknown] пока ничего
}. Выполнено заданий: { $jobs }, узлов: { $nodes }. Осталось около { $left }.
