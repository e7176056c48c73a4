TablePieces = в базах бывает от 2 до { $most } шашек, а не { $pieces }
UnknownTable = нет базы «{ $name }»; имя выглядит так: 2m1k-1m1k, а шашек не больше { $most }
BuildFirst = { $cause }; постройте { $needed } раньше, чем { $name }
NoMemoryForTable = не хватает памяти для базы в { $megabytes } МБ
TooLittleMemory = для { $table } нужно { $needed } МБ памяти (потоков: { $threads }), а доступно { $available } МБ
TooLittleDisk = базам нужно около { $files } МБ на диске и ещё { $scratch } МБ на время построения, а свободно { $free } МБ
TableInUse = не удаётся заменить: { $cause }. Новая база сохранена как { $staged }. Закройте программы, которые пользуются базами, и повторите построение

NoTablesInFolder = здесь нет эндшпильных баз
MissingTable = файла нет
NotATable = это не эндшпильная база Damka
OtherTable = правила или материал в файле не те, что в его имени
DamagedHeader = заголовок повреждён или обрезан
DamagedTable = файл повреждён: данные не сходятся с контрольными суммами
WrongLength = размер файла в байтах — { $found } вместо { $expected }
WrongTotals = итоги не сходятся со значениями
WrongValue = оценка позиции { $fen } не сходится с оценками её ходов

TablesNotBuilt = в { $folder } нет баз для правил { $variant }; их строит `damka endgame build`
TablesFailedCheck = базы не прошли проверку; `damka endgame build` с тем же --pieces заново создаст пропавшие и повреждённые файлы
SpaceForTable = Базы { $name } ({ $variant }) займут ещё около { $space } в { $folder }.
SpaceForTables = Базы до { $pieces } шашек ({ $variant }) займут ещё около { $space } в { $folder }.
TableProgress = Шашек: { $pieces }; готово { $percent }%, осталось около { $left }
TablesBuilt = Готово за { $seconds } с.
