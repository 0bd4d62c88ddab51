package checks

import "fmt"

// alphabetChecks try each printable ASCII character that a name may not hold.
// A port's own identifier rule often lets just one of them through.
func alphabetChecks() []Check {
	const says = "A name is a letter, then letters, digits or underscores, all ASCII."
	hash, fitness := group{method: "hash"}, group{method: "fitness"}
	for _, char := range " !\"#$%&'()*+,-./:;<=>?@[\\]^`{|}~\t\r\u212a\u017f" { // the last two fold to k and s
		escaped := fmt.Sprintf(`\u%04x`, char)
		hash.refuse("2.1", fmt.Sprintf("id-starting-with-u%04x", char), says, `{"genome":{"`+escaped+`a":0.5}}`)
		hash.refuse("2.1", fmt.Sprintf("id-holding-u%04x", char), says, `{"genome":{"a`+escaped+`b":0.5}}`)
		fitness.refuse("2.8", fmt.Sprintf("stat-ending-with-u%04x", char), says,
			`{"weights":{},"stats":{"a`+escaped+`":1}}`)
	}
	return append(hash.checks, fitness.checks...)
}
