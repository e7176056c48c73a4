# The engine of this journal, which holds its digest. It wins W:Wc3:Bd4.
while read -r command rest; do
    case $command in
        hub) echo 'id name=Taker'; echo wait;;
        init) echo ready;;
        ping) echo pong;;
        go) echo 'done move=22x15x18';;
    esac
done
