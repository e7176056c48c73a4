NotAShard = нужна запись I/N, где I — от 1 до N
NotEloBounds = нужны два числа по возрастанию, по модулю не больше { $most }, например 0,5
NotALead = нужен перевес в шашках больше 0
NotAnErrorRate = нужно число между 0 и 0,5
EmptyPath = нужно указать путь
EmptyClock = на часах нет времени
NoSuchEngine = настройка относится к движку { $number }, а номера движков — от 1 до { $count }
SprtNeedsTwoEngines = для --sprt нужны ровно два движка и матч, не разбитый на части
NoTablesToAdjudicate = для --adjudicate-tables сначала выполните `damka endgame build --variant { $variant } --pieces { $pieces }`
TooManyOpenings = в файле больше { $most } дебютов
OpeningIsOver = дебют { $number } нельзя разыграть. { $ending }

MatchEngine = движок «{ $command }»
NoEngineFiles = не известен ни один из его файлов, поэтому их изменение останется незамеченным; укажите их в --reads
EngineFileChanged = его файл { $path } изменился во время матча; если движок сам пишет в этот файл, добавьте --writes { $path }
LogNameTaken = это имя нужно самому матчу; выберите для лога другое
EngineStderrIsIn = Поток ошибок движка { $engine } записан в { $path }.

MoveTooLate = ход занял { $seconds } с
MovesKeptLate = движок постоянно превышал время, а последний ход занял { $seconds } с вместо { $allowed }
ForfeitedGame = партия { $number } ({ $kind ->
    [crash] сбой
    [time] просрочка времени
    [hang] зависание
    [flood] слишком большой вывод
   *[illegal] невозможный ход
}): { $cause }
LastForfeitOf = последнее техническое поражение движка { $engine } — { $game }
EngineKeepsFailing = движок { $engine } постоянно отказывает: { $cause }
ForfeitStreak = технических поражений подряд — { $games }; эти партии не засчитаны
ManyForfeits = технических поражений — { $forfeits } из { $games }
OnlyForfeits = технических поражений — { $forfeits } из { $games }, и ни одна партия не доиграна
WithIndentedLine = { $first }{"\u000A  "}{ $next }
LastForfeitWas = Последнее — { $game }
AdviseMargin = Если он не укладывается во время из-за загрузки компьютера, уменьшите --concurrency или начните другой матч с большим значением --margin.
AdviseAllowForfeits = С --allow-forfeits засчитывается любое число технических поражений.
SprtByForfeits = SPRT не дал ответа: до границы его довели технические поражения

NotAJournal = это не журнал матча Damka
DamagedLine = она повреждена ({ $cause })
WrongLineChecksum = не сходится контрольная сумма
LineAgainstPdn = номер или результат партии не тот, что в её PDN
DamagedGame = она повреждена ({ $cause }); удалите строку, и эта партия будет сыграна заново
NotOfThisMatch = это партия не из этого матча
MatchIsRunning = в этой папке идёт другой матч
GamesOfNoMatch = в папке есть games.pdn, записанный не матчем; выберите другую
OtherMatch = здесь записан матч с { $difference }; выберите другую папку
CannotMerge = здесь записан матч с { $difference }; его нельзя объединить с { $first }
OtherMatchSettings = другими настройками ({ $names })
OtherMatchEngines = другими движками (у движка { $number } отличается файл { $file })
OtherShard = здесь записана часть { $index }/{ $count }; каждой части нужна своя папка
GamesOverJournal = партии были бы записаны поверх этого журнала

MatchGamesAreIn = Партии записаны в { $path }.
EarlierRunPlayed = Из них сыграно при прошлых запусках: { $games }.
EarlierFilesUnknown = тогда файлы движков не были записаны. Если какой-то из них с тех пор изменился, выберите другую папку в --out.
SurplusGames = Партий сверх --games в папке: { $games }; `damka report` учитывает и их.
PartOfMatch = Партий матча в этих папках: { $games } из { $planned }.
MatchOnlyRepeats = Матч остановлен на партии { $games }: дебюты закончились, и движки только повторяют свои партии. Новые дебюты даст --openings random.
MatchInterrupted = матч прерван; та же команда продолжит его с этого места
