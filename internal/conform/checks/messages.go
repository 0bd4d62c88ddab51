package checks

import "slices"

// messageChecks are refusals that draw out the finer rules of section 10. Any
// port passes by refusing; a run of gump.js also compares its message with Go's.
func messageChecks() []Check {
	profile, resume := group{method: "profile"}, group{method: "resume"}

	withGene := compiling(profileOf("", `{"name":"a","gene":"%s"}`))
	profile.refuseEach("10", "An unknown name is refused, with a hint if an allowed one is within two edits.", withGene,
		namedVariants{
			{"gene-with-two-more-letters-first", "xxchaos"},
			{"gene-with-two-more-letters-last", "chaosxx"},
			{"gene-with-two-letters-missing", "chs"},
			{"gene-with-two-letters-changed", "chxxs"},
			{"gene-with-three-letters-changed", "cxxxs"},
		})
	profile.refuseEach("10", "An unknown name is refused, and its hint ignores ASCII case alone.", withGene,
		namedVariants{
			{"gene-in-capitals", "CHxxS"},
			{"gene-with-capital-a", "xxAos"},
			{"gene-with-kelvin-sign", `teamwxx\u212a`},
		})
	profile.refuseEach("10", "Unknown keys are refused, and reported in id order.", inProfile, namedVariants{
		{"unknown-key-before-its-extension", `"q":0,"q\u0000":0`},
		{"unknown-key-after-its-extension", `"q\u0000":0,"q":0`},
	})

	resume.refuseEach("10", "A save of another format or kind is refused, and nothing else in it is examined.",
		scenario(resumingBrain("%s")), namedVariants{
			{"other-format-before-all-else", brainSave.with("format", "2", "clock", "-1")},
			{"other-kind-before-all-else", brainSave.with("kind", `"squad"`, "clock", "-1")},
		})
	resume.onlyUnderContract1("refuses-other-format-before-all-else")
	return slices.Concat(profile.checks, resume.checks)
}
