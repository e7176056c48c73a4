# Сторона в родительном падеже, для сообщений ниже.
OfSide = { $side ->
    [Black] чёрных
   *[White] белых
}

UnknownVariant = неизвестные правила «{ $name }»; выберите { $choices }
NoSquare = «{ $text }» — не поле; поля обозначают от a1 до h8 или от 1 до 32
LightSquare = { $square } — светлое поле, а шашки стоят только на тёмных
SquareUsedTwice = поле { $square } ({ $number }) занято дважды
UncrownedMan = у { OfSide } простая на { $square } ({ $number }) стоит на дамочном поле; дамку записывают как K{ $square }
TooManyPieces = у { OfSide } слишком много шашек ({ $pieces }): должно быть не больше двенадцати
EmptyBoard = доска пуста
TextTooLong = текст длиннее { $bytes } байт

MalformedFen = { $cause }; FEN выглядит так: W:Wc3,Ke1:Bf6,h8
PiecesListedTwice = шашки { OfSide } перечислены дважды
PiecesMissing = не указаны шашки { OfSide }
NoSideToMove = «{ $text }» не указывает, чей ход
NoColour = в начале «{ $text }» не указан цвет
MixedSquares = «{ $text }» записано не так, как поля перед ним
NoRange = «{ $text }» — не диапазон полей

MalformedMove = «{ $text }» — не ход; ход записывают так: c3-d4, d4:f6 или 11-15
IllegalMove = { $text } сыграть нельзя; возможные ходы: { $legal }
MoveAfterEnd = { $text } сыграть нельзя: партия окончена
AmbiguousMove = запись { $text } неоднозначна: это может быть { $candidates }
PassedTurn = пропустить ход можно только в первом ходе жеребьёвки русских или бразильских шашек
AtPly = полуход { $ply }
