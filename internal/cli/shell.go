package cli

import (
	"regexp"
	"strings"
)

var (
	plainForSh = regexp.MustCompile(`^[\w@+=:,./-]+$`)
	// PowerShell splits a word such as -Dkey.name=1 at its dot or colon, and gives meanings to "," and "@".
	plainForPowerShell = regexp.MustCompile(`^(-[\w=-]*|[\w./\\][\w+=:./\\~-]*)$`)
	powerShellQuote    = regexp.MustCompile(`['‘’‚‛]`)
)

// CommandLine joins words into a line for the usual shell of a system: PowerShell on Windows, and sh elsewhere.
// A line that needs no quotes suits cmd.exe too.
func CommandLine(goos string, words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		switch {
		case goos == "windows" && !plainForPowerShell.MatchString(word):
			word = "'" + powerShellQuote.ReplaceAllString(word, "$0$0") + "'"
		case goos != "windows" && !plainForSh.MatchString(word):
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		quoted[i] = word
	}
	if goos == "windows" && quoted[0] != words[0] {
		quoted[0] = "& " + quoted[0] // or PowerShell would take it for text, and not a program
	}
	return strings.Join(quoted, " ")
}
