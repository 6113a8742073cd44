# Prints what zsh offers for a tab at the end of a line. It completes only on a terminal.
# usage: zsh -f press-tab.zsh FOLDER_OF_COMPLETIONS LINE
zmodload zsh/zpty
export ZDOTDIR=$1
: >$ZDOTDIR/offers
cat >$ZDOTDIR/.zshrc <<'RC'
fpath=($ZDOTDIR $fpath)
autoload compinit && compinit -u -C
compadd() {
    if (( ! ${@[(I)-[OAD]]} )); then  # those options only ask
        local -a found
        builtin compadd -O found "$@"
        print -rl -- $found >>$ZDOTDIR/offers
    fi
    builtin compadd "$@"
}
complete-and-quit() { zle complete-word; exit }
zle -N complete-and-quit
bindkey '^I' complete-and-quit
unsetopt auto_list  # a long list would wait for an answer
PS1=ready
RC
zpty shell timeout --foreground --signal KILL 60 zsh --no-globalrcs -i
zpty -r shell seen '*ready*'
zpty -w -n shell "$2"$'\t'
zpty -r shell >/dev/null
cat $ZDOTDIR/offers
