# What a shell block runs under. Its first argument is the block's marker, if it has one: see examples.rs.
set -euo pipefail
exec 2>&1

# The command line checks all that comes before --help.
parse() { command wyrmind "$@" --help > /dev/null; }

case ${1:-} in
  slow)
    wyrmind() {
      parse "$@"
      local words=()
      while [ $# -gt 0 ]; do
        case $1 in
          --seeds) words+=("$1" 1..2) && shift ;;
          --turns) words+=("$1" 3) && shift ;;
          *) words+=("$1") ;;
        esac
        shift
      done
      [[ ${words[0]} == map || ${words[*]} == *--turns* ]] || words+=(--turns 20)
      command wyrmind "${words[@]}"
    }
    ;;
  screen)
    # It asks for a terminal only once it has loaded the packs and found the game.
    wyrmind() {
      local said
      if [[ $* == *--web* ]]; then
        read -r said < <(exec env wyrmind "$@" --no-open 2>&1)
        kill $! || true
        echo "$said"
        [[ $said == *http://127.0.0.1* ]]
        return
      fi
      said=$(command wyrmind "$@" 2>&1) || true
      echo "$said"
      [[ $said == *"needs a terminal"* ]]
    }
    ;;
  unrun)
    wyrmind() { parse "$@"; }
    cargo() { :; }
    pip() { :; }
    # These hand a wyrmind command to others.
    parallel() {
      local line="$*" SLURM_ARRAY_TASK_ID=1
      line="wyrmind${line#*wyrmind}"
      line=${line%%:::*}
      eval "${line//\{\}/1}"
    }
    sbatch() { parallel "$@"; }
    ;;
esac
