# Messages that several crates use. A variable is always written as { $name }, with the spaces.

Within = { $place }: { $cause }
Either = { $first } or { $last }
Expected = expected { $choices }
AtLine = line { $line }
Interrupted = interrupted
# $message is the system's own, in its language.
System = { $kind ->
   *[other] { $message }
}
# What a library that Damka uses has said, in English.
Foreign = { $message }

## Files

Damaged = it is damaged or cut short
UnknownVersion = its format version is { $version }, and this Damka reads 1 to { $latest }
NotAPlainFile = it is not a plain file
NotAFolder = { $path } is not a folder
FileTooLarge = it is larger than { $megabytes } MB
LineTooLong = a line is longer than { $bytes } bytes
FileBusy = another process is writing it
FolderBusy = another process is at work in it
CannotLock = it cannot be locked: { $cause }
CannotReplace = it cannot be replaced: { $cause }; the new file is { $name }
OldFileKept = { $old } is not as this command left it, so it is kept as { $name }.
OutputNeedsName = an output needs the name of a file
InputIsOutput = { $path } is the input, which is never overwritten
EncodingGuessed = it is not UTF-8, and is read as { $encoding }; --encoding overrides that
TextGarbled = line { $line }: some text could not be decoded; give --encoding, or split the file if it mixes encodings
UnknownEncoding = no encoding is called '{ $name }'; try utf-8, utf-16le, windows-1251, windows-1252, cp866 or koi8-r

## Values

NotNameAndValue = '{ $text }' is not NAME=VALUE
NotInRange = '{ $text }' is not a whole number from { $least } to { $most }
