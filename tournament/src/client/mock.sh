# shellcheck shell=sh
# An engine for tests. It runs its first argument on `go`, and offers the others as UCI options or XBoard features.
# $heard holds the settings and positions that it was sent.
on_go=$1
shift
while read -r line; do
    case $line in
    uci)
        printf 'id name Mock 1.0\r\n'
        for option; do echo "option name $option"; done
        printf 'uciok\r\n'
        ;;
    'protover 2') for features; do echo "feature $features"; done ;;
    accepted* | rejected*) ;;
    ping*) echo "pong ${line#ping }" ;;
    isready) echo readyok ;;
    *'value refuse-this') echo 'info string error: no such file' ;;
    go*) eval "$on_go" ;;
    quit) exit ;;
    *) heard="$heard$line; " ;;
    esac
done
