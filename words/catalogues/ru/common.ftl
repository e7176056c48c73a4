Within = { $place }: { $cause }
Either = { $first } или { $last }
Expected = нужно указать { $choices }
AtLine = строка { $line }
Interrupted = работа прервана
System = { $kind ->
    [NotFound] нет такого файла или папки
    [PermissionDenied] нет доступа
    [AlreadyExists] такой файл уже есть
    [IsADirectory] это папка
    [NotADirectory] это не папка
    [StorageFull] на диске нет места
    [ReadOnlyFilesystem] диск доступен только для чтения
    [AddrInUse] адрес уже занят
   *[other] { $message }
}
Foreign = { $message }

Damaged = файл повреждён или обрезан
UnknownVersion = версия формата — { $version }, а эта Damka читает версии от 1 до { $latest }
NotAPlainFile = это не обычный файл
NotAFolder = { $path } — не папка
FileTooLarge = файл больше { $megabytes } МБ
LineTooLong = строка длиннее { $bytes } байт
FileBusy = этот файл пишет другой процесс
FolderBusy = в этой папке работает другой процесс
CannotLock = не удаётся заблокировать: { $cause }
CannotReplace = не удаётся заменить: { $cause }; новый файл — { $name }
OldFileKept = Файл { $old } изменён или создан не этой командой, поэтому он сохранён как { $name }.
OutputNeedsName = для вывода нужно имя файла
InputIsOutput = { $path } — исходный файл, его перезаписывать нельзя
EncodingGuessed = файл не в UTF-8 и прочитан как { $encoding }; другую кодировку задаёт --encoding
TextGarbled = строка { $line }: часть текста не удалось прочесть; укажите --encoding или разделите файл, если в нём разные кодировки
UnknownEncoding = нет кодировки «{ $name }»; попробуйте utf-8, utf-16le, windows-1251, windows-1252, cp866 или koi8-r
NotNameAndValue = «{ $text }» — не запись вида ИМЯ=ЗНАЧЕНИЕ
NotInRange = «{ $text }» — не целое число от { $least } до { $most }
