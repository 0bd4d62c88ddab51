package mistakes

// Mistakes in names, hashes and draws (2.1 to 2.3).

var (
	whereSeeded = methods("hash tree brain squad save resume")
	whereSalted = methods("hash brain squad save resume")
	whereHashed = methods("hash profile tree brain squad save resume")
	whereDrawn  = methods("random breed tree brain squad pool save resume")
	whereNamed  = methods("hash label fitness breed profile tree brain squad pool save resume")
	whereGenome = methods("hash label breed tree brain squad pool save resume")
)

const (
	roundedGene    = "Math.floor(genome[id] * 10000 + 0.5)"
	hashedGene     = "${digits[0]}.${digits.slice(1)}"
	endOfHashedIDs = ") {\n    const digits"
	fnvStep        = "imul(hash ^ codeAt(i), 16777619)"
	namePattern    = "/^[A-Za-z][A-Za-z0-9_]{0,63}$/"
)

var halfToEven = declare(`function halfToEven(x) {
  const nearest = Math.round(x);
  return nearest - x === 0.5 && nearest % 2 === 1 ? nearest - 1 : nearest;
}`)

// A genome keeps its keys as they were given, and is still compared as a set.
var (
	genomesAsGiven = edit{
		"Object.fromEntries(genes)",
		"input.soundSoFar ? { ...input.value } : Object.fromEntries(genes)",
	}
	genomesComparedSorted = edit{
		"Object.keys(genome).join() !== Object.keys(first)",
		"Object.keys(genome).sort().join() !== Object.keys(first).sort()",
	}
)

var hashMistakes = []Mistake{
	{
		Name: "hash/half-to-even", Section: "2.2", Methods: whereSeeded,
		Cause: "rounding half to even",
		edits: []edit{halfToEven, {roundedGene, "halfToEven(genome[id] * 10000)"}},
	},
	{
		Name: "hash/printf", Section: "2.2", Methods: whereSeeded,
		Cause: "letting a formatter like printf's %.4f round",
		// The only exact ties are the odd multiples of 1/32.
		edits: []edit{halfToEven, {roundedGene, `(genome[id] * 32) % 2 === 1
      ? halfToEven(genome[id] * 10000) : genome[id].toFixed(4).replace(".", "")`}},
	},
	{
		Name: "hash/to-fixed", Section: "2.2", Methods: whereSeeded,
		Cause: "letting a formatter like JavaScript's toFixed round",
		edits: []edit{{hashedGene, "${genome[id].toFixed(4)}"}},
	},
	{
		Name: "hash/decimal-half-up", Section: "2.2", Methods: whereSeeded,
		Cause: "rounding the shortest decimal text half up, like Java's String.format,",
		edits: []edit{
			declare(`function decimalHalfUp(x) {
  if (x < 1e-6) return 0;
  const places = String(x).slice(2).padEnd(5, "0");
  return Number(Math.floor(x) + places.slice(0, 4)) + (places[4] >= "5" ? 1 : 0);
}`),
			{roundedGene, "decimalHalfUp(genome[id])"},
		},
	},
	{
		Name: "hash/truncated", Section: "2.2", Methods: whereSeeded,
		Cause: "truncating a gene to four places",
		edits: []edit{{"10000 + 0.5", "10000"}},
	},
	{
		Name: "hash/unsorted", Section: "2.2", Methods: whereSeeded,
		Cause: "hashing genes in the order given",
		edits: []edit{genomesAsGiven, genomesComparedSorted, {"(genome).map((id)", "(genome).sort().map((id)"}},
	},
	{
		Name: "hash/case-insensitive-order", Section: "2.1", Methods: whereSeeded,
		Cause: "sorting ids without regard to case",
		edits: []edit{before(endOfHashedIDs,
			".sort((a, b) => byIdOrder(a.toLowerCase(), b.toLowerCase()) || byIdOrder(b, a))")},
	},
	{
		Name: "hash/raw-floats", Section: "2.2", Methods: whereSeeded,
		Cause: "hashing a gene's shortest text, unrounded and unpadded,",
		edits: []edit{{hashedGene, "${genome[id]}"}},
	},
	{
		Name: "hash/multiplied-in-doubles", Section: "2.2", Methods: whereHashed,
		Cause: "multiplying the hash in doubles",
		edits: []edit{{fnvStep, "(((hash ^ codeAt(i)) >>> 0) * 16777619) % 4294967296"}},
	},
	{
		Name: "hash/fnv-1", Section: "2.2", Methods: whereHashed,
		Cause: "FNV-1 in place of FNV-1a",
		edits: []edit{{fnvStep, "Math.imul(hash, 16777619) ^ codeAt(i)"}},
	},
	{
		Name: "hash/signed-salt", Section: "2.2", Methods: whereSalted,
		Cause: "writing the salt as a signed 32-bit integer",
		edits: []edit{{"#${salt}", "#${salt | 0}"}},
	},
	{
		Name: "hash/zero-salt-appended", Section: "2.2", Methods: whereSeeded,
		Cause: "appending #0 when the salt is 0",
		edits: []edit{remove("salt === 0 ? text : ")},
	},
	{
		Name: "hash/float32-gene", Section: "2.2", Methods: whereSeeded,
		Cause: "keeping a gene in float32 before hashing it",
		edits: []edit{{"genome[id] * 10000", "Math.fround(genome[id]) * 10000"}},
	},
	{
		Name: "hash/sorted-entries", Section: "2.2", Methods: whereSeeded,
		Cause: "sorting the id:value texts instead of the ids",
		edits: []edit{before(endOfHashedIDs, `.sort((a, b) => byIdOrder(a + ":", b + ":"))`)},
	},
	{
		Name: "hash/natural-order", Section: "2.1", Methods: whereSeeded,
		Cause: "sorting ids in natural order, with g2 before g10,",
		edits: []edit{
			declare(`const padNumbers = (id) => id.replace(/[0-9]+/g, (run) => run.padStart(64, "0"));`),
			before(endOfHashedIDs, ".sort((a, b) => byIdOrder(padNumbers(a), padNumbers(b)) || byIdOrder(a, b))"),
		},
	},
}

var randomMistakes = []Mistake{
	{
		Name: "random/signed-shifts", Section: "2.3", Methods: whereDrawn,
		Cause: "arithmetic shifts in place of logical ones",
		edits: []edit{{"t >>> 15", "t >> 15"}, {"t >>> 7", "t >> 7"}, {"t >>> 14", "t >> 14"}},
	},
	{
		Name: "random/divided-by-max", Section: "2.3", Methods: whereDrawn,
		Cause: "dividing by 2^32 - 1",
		edits: []edit{{"/ 4294967296", "/ 4294967295"}},
	},
	{
		Name: "random/multiplied-in-doubles", Section: "2.3", Methods: whereDrawn,
		Cause: "multiplying the generator's words in doubles",
		edits: []edit{
			declare("const roundedProduct = (a, b) => ((a >>> 0) * (b >>> 0)) % 4294967296;"),
			{"t = Math.imul", "t = roundedProduct"},
			{"t + Math.imul", "t + roundedProduct"},
		},
	},
	{
		Name: "random/float32-draw", Section: "2.3", Methods: whereDrawn,
		Cause: "returning a draw as a float32",
		edits: []edit{before("((t ^ (t >>> 14))", "Math.fround")},
	},
}

var nameMistakes = []Mistake{
	{
		Name: "name/final-newline", Section: "2.1", Methods: whereNamed,
		Cause: "a regular expression whose $ admits a final line break",
		edits: []edit{{"{0,63}$", `{0,63}\n?$`}},
	},
	{
		Name: "name/no-length-limit", Section: "2.1", Methods: whereNamed,
		Cause: "accepting names of more than 64 characters",
		edits: []edit{{"{0,63}", "*"}},
	},
	{
		Name: "name/unicode-letters", Section: "2.1", Methods: whereNamed,
		Cause: "accepting letters and digits from outside ASCII in a name",
		edits: []edit{
			{namePattern, unicodeNamePattern()},
			before("let hash = ", "text = unescape(encodeURIComponent(text));\n"),
		},
	},
	{
		Name: "name/leading-underscore", Section: "2.1", Methods: whereNamed,
		Cause: "accepting a name that starts with _",
		edits: []edit{{"/^[A-Za-z]", "/^[A-Za-z_]"}},
	},
	{
		Name: "genome/empty-accepted", Section: "2.1", Methods: whereGenome,
		Cause: "accepting an empty genome",
		edits: []edit{{"genes.size === 0", "false"}},
	},
	{
		Name: "genome/clamped-not-refused", Section: "2.1", Methods: whereGenome,
		Cause: "clamping a gene that should be refused",
		edits: []edit{{"gene.number(0, 1)", "clamp01(gene.finite())"}},
	},
}
