InGame = строка { $line }, партия { $game }
AtMove = ход { $number }
InFenTag = тег FEN
InSetup = расстановка
InVariation = в варианте: { $cause }

NotAMove = «{ $text }» — не ход
NotATag = «{ $text }» — не тег вида [Имя "значение"]
NotASetup = после «/» нет расстановки вида /FEN "W:Wc3:Bf6"/
UnclosedVariation = вариант не закрыт скобкой
UnclosedComment = комментарий не закрыт скобкой
StrayBrace = лишняя скобка «{ "}" }»; комментарии не бывают вложенными
StrayBracket = лишняя скобка «{ $closer }»
OutOfTurn = в варианте ход «{ $number } { $text }» не следует за предыдущим; заключите каждое продолжение в свои скобки
TwoResults = в теге Result указано { $tagged }, а после ходов — { $written }
NoSuchMove = в ней есть ходы от { $first } до { $last }, а хода { $wanted } нет

TooManyTags = в партии может быть до { $tags } тегов, каждый не длиннее { $bytes } байт
NestedTooDeep = глубина вложенных вариантов больше { $most }
WordTooLong = слово длиннее { $bytes } байт
CommentTooLong = комментарий длиннее { $bytes } байт
GameTooLong = партия длиннее { $bytes } байт

LargerBoard = поле { $square } есть только на доске больше, чем 8×8
GameTypeOfOtherBoard = GameType { $value }: доска не 8×8
UnsupportedGameType = GameType { $value } не поддерживается; подходит { $choices }
UnsupportedVariantTag = правила «{ $name }» не поддерживаются
UnknownVariantTag = правила «{ $name }» неизвестны
TagsDisagree = в теге GameType указаны правила «{ $by_number }», а в теге Variant — «{ $by_name }»
OtherVariant = это партия по правилам «{ $own }», а не «{ $wanted }»

VariantInferred = в партии { $game } нет тега GameType, она прочитана по правилам «{ $variant }»; другие правила задаёт --variant
TextPassedOver = строка { $line }: пропущен текст вне партий (всего строк: { $lines })
GamesFitNoVariant = партий без тега GameType, к которым не подошли никакие правила: { $misfits } из { $games }; возможно, Damka не играет в эту разновидность шашек
FileHasNoGames = в файле нет партий
FaultyGames = партий с ошибками: { $faulty } из { $games }
FaultyGamesUsed = партий с ошибками, использованных лишь частично: { $faulty }
UnreadFiles = не удалось прочесть файлов: { $files }
