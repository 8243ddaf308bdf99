#!/bin/bash
# Stands on PATH as `termsift`, and runs $COMMAND with the options that stand for the released
# defaults: the tokenizer $WORDS wherever `words` would read documents, and $UNIT for log-odds-z.
# Naming a tokenizer also keeps train to single words, and $ROOM keeps a large model exact.
# A model, a count file or a list gets no tokenizer, since it must bring its own.
# The released help is today's $HELP, and naming a $DEGREE keeps axioms search to polynomials.
[[ $HELP && ${!#} =~ ^(--help|-h)$ ]] && exec "$COMMAND" "${@:1:$#-1}" "$HELP"
case "$1 $2" in
"axioms search") at=2 ;;
select\ * | compare\ * | train\ * | match\ * | search\ * | count\ * | vectorize\ *) at=1 ;;
*) exec "$COMMAND" "$@" ;;
esac
tokenizer=(--tokenizer "$WORDS") unit=() room=() degree=() arguments=() previous=
# The default methods of compare include log-odds-z.
[[ $1 == compare && $* != *--protocol* ]] && unit=(${UNIT:+--unit "$UNIT"})
for argument; do
    case "$previous $argument" in
    "--tokenizer words") argument=$WORDS tokenizer=() ;;
    "--method "*log-odds-z) unit=(${UNIT:+--unit "$UNIT"}) ;;
    "-o "* | "--output "*) ;;
    "--tokenizer "* | *" --lists" | *" --protocol" | *.counts | *.svm) tokenizer=() ;;
    esac
    arguments+=("$argument")
    previous=$argument
done
[ $# -gt $at ] || tokenizer=()
[[ $1 == train && $* == *" data/"* ]] && room=(${ROOM:+--max-size "$ROOM"})
[[ $1 == axioms && $# -gt 2 && ! $* =~ --(axioms|degree|grid) ]] && degree=(${DEGREE:+--degree "$DEGREE"})
exec "$COMMAND" "${arguments[@]:0:at}" "${tokenizer[@]}" "${unit[@]}" "${room[@]}" "${degree[@]}" \
    "${arguments[@]:at}"
