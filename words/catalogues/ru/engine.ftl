ThreadsOutOfRange = нельзя запустить столько потоков ({ $threads }); их бывает от 1 до { $most }
ThreadsRefused = система не даёт запустить столько потоков ({ $threads })
HashRefused = нельзя выделить { $megabytes } МБ под хеш; можно от 1 до { $most }, в пределах свободной памяти
NotANetwork = это не нейросеть Damka
NetworkShape = размеры сети — { $found }, а нужны { $largest }
NetworkSizes = { $layers } (фаз: { $phases }, голов: { $buckets }, весов шаблонов: { $patterns } × { $pattern_sums })
UnknownParameter = нет параметра { $name }

NoSuchSkill = нет уровня { $skill }; уровни бывают от 0 до { $most }
NoLines = нужен хотя бы один вариант
NoMovesToConsider = не указано ни одного хода
UnusableTable = эндшпильная база не используется: { $cause }
MoreUnusableTables = не используются и другие базы ({ $count }); их перечислит «damka endgame verify»
RefusedProof = проверка отвергла доказательство { $aim ->
    [win] выигрыша
   *[draw] ничьей
} { OfSide } в позиции { $fen } ({ $variant }): { $cause }. Если базы не повреждены, это ошибка Damka; пожалуйста, сообщите о ней
ForeignNetwork = нейросеть обучена для правил «{ $own }», а в этой партии — «{ $variant }»

BookOfOtherVariant = это книга для --variant { $variant }
BookOfOtherNodes = книга построена с --nodes { $nodes }; укажите это число или другой --out
BookWithoutNodes = В { $path } не записано значение --nodes; построение продолжится с { $nodes }.
