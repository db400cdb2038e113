package main

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards/library"
)

func completionCommand(c *console) *cli.Command {
	return &cli.Command{
		Name: "completion", Usage: "print a completion script for a shell", ArgsUsage: "bash|zsh|fish",
		Description: examples("Load the script from your shell's start-up file, as in: source <(mahsmith completion bash)", "completion zsh"),
		Action: func(ctx *cli.Context) error {
			shell, err := oneOf("bash", "zsh", "fish")(strings.Join(ctx.Args().Slice(), " "))
			if err != nil {
				return usageError{err}
			}
			var names, cases strings.Builder
			for _, command := range ctx.App.VisibleCommands() {
				flags := "--help"
				for _, flag := range command.Flags {
					flags += " --" + flag.Names()[0]
				}
				fmt.Fprintf(&names, "%s ", command.Name)
				fmt.Fprintf(&cases, "    %s) offered='%s' ;;\n", command.Name, strings.Replace(flags, " --help", "", 1))
			}
			ids := strings.Join(library.IDs(), " ")
			script := fmt.Sprintf(bashScript, &names, ids, &cases)
			switch shell {
			case "zsh":
				script = fmt.Sprintf(zshScript, &names, ids, &cases)
			case "fish":
				script, err = ctx.App.ToFishCompletion()
				script = strings.ReplaceAll(script, "`", "") + "complete -c mahsmith -n 'not __fish_use_subcommand; and test -n (commandline -ct)' -a '" + ids + "'\n"
			}
			fmt.Fprint(c.out, script)
			return err
		},
	}
}

const bashScript = `_mahsmith() {
  local word=${COMP_WORDS[COMP_CWORD]} offered='%s'
  if [[ $COMP_CWORD -gt 1 && $word != -* ]]; then
    [[ -z $word || -n $(compgen -f -- "$word") ]] || COMPREPLY=($(compgen -W '%s' -- "$word"))
    return
  fi
  [[ $COMP_CWORD -gt 1 ]] && case ${COMP_WORDS[1]} in
%s  esac
  COMPREPLY=($(compgen -W "$offered" -- "$word"))
}
complete -o default -F _mahsmith mahsmith
`

const zshScript = `#compdef mahsmith
_mahsmith() {
  local offered='%s'
  [[ $CURRENT -gt 2 && $PREFIX != -* ]] && { _files || compadd -- %s; return }
  [[ $CURRENT -gt 2 ]] && case $words[2] in
%s  esac
  compadd -- ${=offered}
}
if [[ $funcstack[1] == _mahsmith ]]; then _mahsmith "$@"; else
  (( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
  compdef _mahsmith mahsmith
fi
`
