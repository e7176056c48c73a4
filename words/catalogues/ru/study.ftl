# $side is White or Black.

Side = { $side ->
   *[White] Белые
    [Black] Чёрные
}
Variant = { $variant ->
    [brazilian] бразильские шашки
    [pool] пул
    [english] чекерс
   *[russian] русские шашки
}

## Assessments. They stand inside sentences.

Equal = игра равна
SlightlyBetter = у { $side ->
   *[White] белых
    [Black] чёрных
} немного лучше
Better = у { $side ->
   *[White] белых
    [Black] чёрных
} преимущество
Wins = { $side ->
   *[White] белые
    [Black] чёрные
} выигрывают

## Notes on a move. $standing is an assessment, and $mark is one of the next three.

Inaccuracy = Неточность
Mistake = Ошибка
Blunder = Грубая ошибка
Now = { $mark }: теперь { $standing }.
LessAhead = { $mark }: упущена часть перевеса, хотя { $standing }.
FurtherBehind = { $mark }: защищаться стало труднее, { $standing }.
OnlyMove = Единственный ход: { $standing }.
MissesCombination = Упущена комбинация.
AllowsCombination = Ход допускает комбинацию.
StartsCombination = Начало комбинации.
BetterWas = Сильнее:
Weaker = Слабее:
Refutation = Опровержение:
Defence = Лучшая защита:
TableDraw = По эндшпильной базе ничья.
TableWinSpoiled = По эндшпильной базе ничья: выиграть в отведённое правилами число ходов нельзя.
TableWin = По эндшпильной базе { $side ->
   *[White] белые
    [Black] чёрные
} { $moves ->
    [0] выиграли
    [one] выигрывают за { $moves } ход
    [few] выигрывают за { $moves } хода
   *[many] выигрывают за { $moves } ходов
}.
TableWinUnsettled = По эндшпильной базе { $side ->
   *[White] белые
    [Black] чёрные
} выигрывают за { $moves } { $moves ->
    [one] ход
    [few] хода
   *[many] ходов
}, но не установлено, хватит ли на это отведённых правилами ходов.

## A whole game

FaultyGame = В записи партии ошибка; разобрана только та часть, которую удалось прочесть (строка { $line }, { $cause }).
NotPdn = текст не соответствует формату PDN
AgainstRules = невозможный или неоднозначный ход или позиция
OtherGame = эта разновидность шашек не поддерживается
Unreadable = файл не удаётся прочесть
FaultyText = Исходная запись приведена ниже.
Summary = ходов: { $moves }, неточностей: { $inaccuracies }, ошибок: { $mistakes }, грубых ошибок: { $blunders }, упущенных комбинаций: { $combinations }, потери в ожидаемом результате: { $points }
GameNumber = Партия { $number }
Graph = Светлая область — ожидаемый результат белых после каждого хода.

## Exercises

Exercises = Задания
Answers = Ответы
ToWin = { $side ->
   *[White] Белые
    [Black] Чёрные
} начинают и выигрывают
ToSave = { $side ->
   *[White] Белые
    [Black] Чёрные
} начинают и делают ничью
Grade = Сложность { $grade } из { $most }
FoundInGame = В партии решение было найдено.
MissedInGame = В партии было { $played }.
Then = Далее { $moves } — { $standing }.
Solved = Теперь { $standing }.
