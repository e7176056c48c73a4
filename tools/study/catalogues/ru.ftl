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
Still = { $mark }, хотя по-прежнему { $standing }.
OnlyMove = Единственный ход: { $standing }.
MissesCombination = Упущена комбинация.
AllowsCombination = Ход допускает комбинацию.
StartsCombination = Начало комбинации.
BetterWas = Следовало:
Refutation = Опровержение:
Defence = Защита:
TableDraw = По эндшпильной базе ничья.
TableWinSpoiled = По эндшпильной базе ничья: выиграть в отведённое правилами число ходов нельзя.
TableWin = По эндшпильной базе { $side ->
   *[White] белые
    [Black] чёрные
} выигрывают за { $plies } { $plies ->
    [one] полуход
    [few] полухода
   *[many] полуходов
}.
TableWinUnsettled = По эндшпильной базе { $side ->
   *[White] белые
    [Black] чёрные
} выигрывают за { $plies } { $plies ->
    [one] полуход
    [few] полухода
   *[many] полуходов
}, но не установлено, хватит ли на это отведённых правилами ходов.

## A whole game

FaultyGame = В записи партии ошибка; разобрана только та часть, которую удалось прочесть ({ $cause }).
FaultyText = Исходная запись приведена ниже.
Summary = ходов: { $moves }, неточностей: { $inaccuracies }, ошибок: { $mistakes }, грубых ошибок: { $blunders }, упущенных комбинаций: { $combinations }, потеряно очков: { $points }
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
} начинают и спасаются
Grade = Сложность { $grade } из { $most }
FoundInGame = В партии решение было найдено.
MissedInGame = В партии было { $played }.
Then = и далее
