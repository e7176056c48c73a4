SideName = { $side ->
   *[White] Белые
    [Black] Чёрные
}
SideInSentence = { $side ->
   *[White] белые
    [Black] чёрные
}
VariantName = { $variant ->
    [brazilian] бразильские шашки
    [pool] пул
    [english] чекерс
   *[russian] русские шашки
}

WordsAndSign = { $words } ({ $sign })
GameIsEqual = игра равна
SideIsSlightlyBetter = у { OfSide } немного лучше
SideIsBetter = у { OfSide } преимущество
SideIsWinning = { SideInSentence } выигрывают

MarkInaccuracy = Неточность
MarkMistake = Ошибка
MarkBlunder = Грубая ошибка
RemarkNow = { $mark }: теперь { $assessment }.
RemarkLessAhead = { $mark }: упущена часть перевеса, хотя { $assessment }.
RemarkFurtherBehind = { $mark }: защищаться стало труднее, { $assessment }.
RemarkOnlyMove = Единственный ход: { $assessment }.
MissesCombination = Упущена комбинация.
AllowsCombination = Ход допускает комбинацию.
StartsCombination = Начало комбинации.
BetterLine = Сильнее:
WeakerLine = Слабее:
RefutationLine = Опровержение:
DefenceLine = Лучшая защита:
TableDraw = По эндшпильной базе ничья.
TableWinSpoiled = По эндшпильной базе ничья: выиграть в отведённое правилами число ходов нельзя.
TableWin = По эндшпильной базе { SideInSentence } { $moves ->
    [0] выиграли
    [one] выигрывают за { $moves } ход
    [few] выигрывают за { $moves } хода
   *[many] выигрывают за { $moves } ходов
}.
TableWinUnsettled = По эндшпильной базе { SideInSentence } выигрывают за { $moves } { $moves ->
    [one] ход
    [few] хода
   *[many] ходов
}, но не установлено, хватит ли на это отведённых правилами ходов.

RemarkFaultyGame = В записи партии ошибка; разобрана только та часть, которую удалось прочесть (строка { $line }, { $cause }).
RemarkFaultyText = Исходная запись приведена ниже.
ReviewSummary = ходов: { $moves }, неточностей: { $inaccuracies }, ошибок: { $mistakes }, грубых ошибок: { $blunders }, упущенных комбинаций: { $combinations }, потери в ожидаемом результате: { $points }
ReviewHeading = Партия { $number }
GraphCaption = Светлая область — ожидаемый результат белых после каждого хода.

ExercisesHeading = Задания
AnswersHeading = Ответы
TaskToWin = { SideName } начинают и выигрывают
TaskToSave = { SideName } начинают и делают ничью
PuzzleGrade = Сложность { $grade } из { $most }
FoundInGame = В партии решение было найдено.
MissedInGame = В партии было { $played }.
PuzzleGoesOn = Далее { $moves } — { $assessment }.
PuzzleSolved = Теперь { $assessment }.

PageIsPdn = --out и --html указывают на один и тот же файл
PageOverGames = --html заменил бы { $path }, а это, судя по имени, файл с партиями
WroteFile = Записан файл { $path }.
WroteGames = Записан файл { $path } (партий: { $games }).
OldFileLeft = Файл { $path } оставлен без изменений.
GameOutOfRange = в файле есть партии с 1 по { $games }
FaultyGamesAnnotated = партий с ошибками, разобранных лишь частично: { $faulty } из { $games }
PuzzlesFound = Найдено заданий: { $puzzles }, просмотрено партий: { $games }.
GamesFound = Найдено партий: { $found } из { $games }.
DuplicatesCountedOnce = Партии, которые уже встречались в другом файле, учтены один раз: { $games }.
SeveralPlayersMatch = под --player подходит несколько имён ({ $players }), их партии объединены: { $names }
ExpectedPlayerName = нужно имя или его часть
ExpectedYears = нужен год или диапазон лет, например 1950 или 1947-1950
ResultNeedsSide = для --result win или loss нужно указать, чей это результат: --player или --color
ColorNeedsPlayer = для --color нужен --player либо --result win или loss
NotAnSvgName = рисунок сохраняется в SVG, поэтому имя должно оканчиваться на .svg
NotAnArrow = стрелка ведёт с одного поля на другое, например c3-d4
