"""The bash code that watches a script. Bash reads it through BASH_ENV, so the script's text stays as typed.

`set -e` does the stopping. These functions write down where, in the file `$__smoke_notes`. A note is six fields, each
ended by a NUL: what to add to line numbers, its kind, an exit code, line numbers, a number of pipeline stages or
function names, and a command.

    missing    bash could not find the command
    failed     the command failed in the script's own shell
    deferred   its exit code would be right if it were the last command, so bash goes on to see whether it is
    stopped    another command was about to run after the failed one
    cut        the same in a subshell
    ended      the script's EXIT trap seems to have started

The file `$__smoke_notes.pipe` exists once a pipeline's reader has left early, and has a line if that was in a subshell.
Descriptor 97 is open while the ERR trap runs, which tells the DEBUG trap that this is none of the script's commands.
It all has to work in bash 4.2, and under the script's own `set -u`, `set -x`, `set -C` and IFS.
"""

ALWAYS = r"""
# Before 5.1, bash counts the lines of `-c` from 0.
__smoke_note() {
  builtin printf '%s\0' "$((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] < 501))" "$@" >> "$__smoke_notes" || :
}

command_not_found_handle() {
  { set +x; } 2> /dev/null
  local IFS=' '
  [[ -f ${BASH_SOURCE[1]-} ]] || __smoke_note missing 127 "${BASH_LINENO[*]}" "${FUNCNAME[*]:1}" "$1"
  local line="line ${BASH_LINENO[0]}: "
  builtin printf '%s: %s%s: command not found\n' "${BASH_SOURCE[1]:-$0}" "${line#line 0: }" "$1" >&2
  return 127
}
"""

# Runs before each command, while a failure is pending or if there are paths to look for.
BEFORE_COMMANDS = r"""
__smoke_state= __smoke_seen=
__smoke_debug='{ __smoke_before "$LINENO" "$BASH_COMMAND" "$@" "$_"; } 2> /dev/null'

__smoke_before() {
  [[ ${FUNCNAME[1]-} != __smoke_* && ${FUNCNAME[1]-} != command_not_found_handle && ! -e /dev/fd/97 ]] || return 0
  if [[ $__smoke_state ]]; then
    builtin trap - DEBUG
    # At the start of the script's own EXIT trap, BASH_COMMAND is this file's last command, or still the failed one.
    if [[ $__smoke_state == pipe || $2 == __smoke_ready= ]]; then
      :
    elif [[ $__smoke_has_traps && $2 == "${__smoke_failure[3]}" ]]; then
      ((BASH_SUBSHELL)) || __smoke_note ended "${__smoke_failure[@]}"
    else
      set +C
      __smoke_note "$__smoke_state" "${__smoke_failure[@]}"
      exit "${__smoke_failure[0]}"
    fi
    __smoke_state=
    set +CT "-e${__smoke_options//[^CT]}"
    [[ ! $__smoke_has_paths ]] || builtin trap "$__smoke_debug" DEBUG
  fi
  [[ $__smoke_has_paths && $2 != "$__smoke_seen" ]] || return 0
  __smoke_seen=$2
  local __smoke_line=$1 __smoke_unset=${-//[^u]}
  set +u -- "${@:3:$#-3}"
  __smoke_look "$@"
  [[ ! $__smoke_unset ]] || set -u
}

# Bash calls command_not_found_handle neither for a path nor for `exec`.
__smoke_find() {
  if [[ $2 == */* ]]; then
    [[ ! -e $2 ]] || return 0
  else
    [[ $1 == exec && $2 ]] && ! builtin type -P -- "$2" > /dev/null || return 0
  fi
  local IFS=' '
  __smoke_note missing 127 "$__smoke_line ${BASH_LINENO[*]:3}" "${FUNCNAME[*]:3}" "$2"
}
"""

AT_FAILURES = r"""
__smoke_first='__smoke_failed "$?" "$LINENO" "$BASH_COMMAND" "${PIPESTATUS[@]}" "$_"'
__smoke_then='__smoke_decide "$_"'

__smoke_failed() {
  __smoke_next=
  [[ $- == *e* || $__smoke_state == pipe ]] || return "$1"
  __smoke_failure=("$1" "$2" "$(($# - 4))" "$3")
  if __smoke_is_early_reader "$3" "${@:4:$#-4}"; then
    __smoke_next=pipe
    return 0
  elif ((BASH_SUBSHELL)); then
    # A writer whose reader has left is for the pipeline's own shell to judge.
    [[ $1 == 141 ]] && __smoke_next=exit || __smoke_next=cut
  else
    __smoke_note failed "${__smoke_failure[@]}"
    [[ $__smoke_codes == any || " $__smoke_codes " == *" $1 "* ]] && __smoke_next=stopped || __smoke_next=exit
  fi
  return "$1"
}

__smoke_is_early_reader() {
  local command=$1 code
  shift
  for code; do [[ $code == 0 || $code == 141 ]] || return 1; done
  [[ " $* " == *141* ]] || return 1
  [[ $code != 0 ]] || return 0
  # A function, a subshell or a loop hands on the exit code of its last pipeline.
  [[ -e $__smoke_notes.pipe ]] || return 1
  [[ $__smoke_state == pipe || $command == *[\(\`]* || $command == *read\ * ]] && return 0
  [[ $# != 1 && -s $__smoke_notes.pipe ]]
}

__smoke_decide() {
  case $__smoke_next in
    '') return 0 ;;
    exit) builtin trap - DEBUG; exit "${__smoke_failure[0]}" ;;
    pipe) { ((!BASH_SUBSHELL)) || builtin echo; } >| "$__smoke_notes.pipe" ;;
    stopped) __smoke_note deferred "${__smoke_failure[@]}" ;;
  esac
  [[ $__smoke_state ]] || __smoke_options=$-
  __smoke_state=$__smoke_next
  # Bash opens a compound command's redirections before the DEBUG trap can stop it.
  [[ $__smoke_state == pipe ]] || set -C
  set +e -T
  builtin trap "$__smoke_debug" DEBUG
}

__smoke_trap() {
  local own=${1:-"{ :; } 2> /dev/null 97< /dev/null"}
  builtin trap "{ $__smoke_first; } 2> /dev/null 97< /dev/null || { $own
}; { $__smoke_then; } 2> /dev/null 97< /dev/null" ERR
}

__smoke_trap
shopt -s inherit_errexit 2> /dev/null
set -E
"""

# Keeps the watch in place around an ERR trap of the script's own.
AROUND_OWN_TRAP = r"""
trap() {
  builtin trap "$@" || return
  [[ ${1-} != -- ]] || shift
  [[ ${1-} != -[lp] ]] || return 0
  local signal action=
  [[ $# -lt 2 || $1 == - ]] || action=$1
  for signal; do
    [[ $signal != [Ee][Rr][Rr] ]] || __smoke_trap "$action"
  done
} 2> /dev/null
"""
