package mistakes

// Mistakes in reading and fingerprinting profiles (3).

var whereCompiled = methods("profile tree brain squad save resume")

var profileMistakes = []Mistake{
	{
		Name: "test/inclusive-bounds", Section: "3.2", Methods: whereTicked,
		Cause: "passing a test when the source equals a bound",
		edits: []edit{{"reading > bound", "reading >= bound"}, {"reading < (below", "reading <= (below"}},
	},
	{
		Name: "test/below-implies-above", Section: "3.2", Methods: methods("tree profile brain squad save resume"),
		Cause: "defaulting above to 0 even when there is a below",
		edits: []edit{remove("below.present ? undefined : ")},
	},
	{
		Name: "gate/no-short-circuit", Section: "3.2", Methods: whereDecided,
		Cause: "trying all of a gate's tests, even after one has failed,",
		edits: []edit{before("for (let i = 0; i < gate.length",
			"return gate.map((test) => passes(mind, test)).every(Boolean);\n")},
	},
	{
		Name: "profile/unknown-keys-ignored", Section: "3.1", Methods: whereCompiled,
		Cause: "ignoring unknown keys",
		edits: []edit{{"!allowed.includes(key)", "false"}},
	},
	{
		Name: "profile/null-is-missing", Section: "3.1", Methods: whereCompiled,
		Cause: "taking null for a missing key",
		edits: []edit{{"? this.value[key] :", "? this.value[key] ?? undefined :"}},
	},
	{
		Name: "profile/repeated-name-accepted", Section: "3.1", Methods: methods("profile brain squad save resume"),
		Cause: "letting a repeated name replace the earlier one",
		edits: []edit{{"taken.has(name)", "false"}},
	},
	{
		Name: "profile/fraction-truncated", Section: "3.3", Methods: whereCompiled,
		Cause: "truncating a constant need or times that is not whole",
		edits: []edit{{"constant(input.whole(min, max))", "constant(Math.trunc(input.number(min, max)))"}},
	},
	{
		Name: "profile/depth-from-zero", Section: "3.4", Methods: whereCompiled,
		Cause: "counting the root of a tree as depth 0",
		edits: []edit{{"depth > MAX", "depth - 1 > MAX"}},
	},
	{
		Name: "profile/node-limit-per-tree", Section: "3.4", Methods: methods("profile brain squad save resume"),
		Cause: "applying the limit of 10000 nodes to each tree by itself",
		edits: []edit{{"++this.nodeCount >", "tree.length >="}},
	},
	{
		Name: "fingerprint/no-final-space", Section: "3.5", Methods: methods("profile save resume"),
		Cause: "joining a fingerprint's words with no space after the last",
		edits: []edit{{"hashWords(parts);", `fnv1a(parts.join(" "));`}},
	},
	{
		Name: "fingerprint/negative-zero", Section: "3.5", Methods: methods("profile save resume"),
		Cause: "writing the sign bit of -0 into a fingerprint",
		edits: []edit{{"COMMON_WORDS.get(number) ?? ", ""}},
	},
}
