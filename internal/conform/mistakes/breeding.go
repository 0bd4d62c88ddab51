package mistakes

// Mistakes in fitness, breeding and labels (2.8 to 2.10).

var (
	whereWeighed = methods("fitness pool save resume")
	whereBred    = methods("breed pool save resume")
)

const (
	fitnessTerm = "total += weight * (stats.get(name) ?? 0)"
	blendedGene = "gene + (ranked[b][id] - gene) * stream.draw()"
	nudgedGene  = "gene + (2 * stream.draw() - 1) * step"
)

var fitnessMistakes = []Mistake{
	{
		Name: "fitness/unsorted", Section: "2.8", Methods: whereWeighed,
		Cause: "summing the weights in the order given",
		edits: []edit{
			before("return map;\n  }", "map.givenOrder = Object.keys(this.value);\n"),
			{"of weights)",
				"of weights.givenOrder.filter((key) => weights.has(key)).map((key) => [key, weights.get(key)]))"},
		},
	},
	{
		Name: "fitness/fused", Section: "1.1", Methods: whereWeighed,
		Cause: "fused multiply-add in the fitness",
		edits: []edit{fma, {fitnessTerm, "total = fma(weight, stats.get(name) ?? 0, total)"}},
	},
	{
		Name: "fitness/negative", Section: "2.8", Methods: whereWeighed,
		Cause: "letting a fitness be negative",
		edits: []edit{{"Math.max(0, total)", "total"}},
	},
	{
		Name: "fitness/unused-stats-unchecked", Section: "2.8", Methods: methods("fitness"),
		Cause: "not checking the name of a stat that has no weight",
		edits: []edit{{`input.key("stats").map((stat) => stat.finite())`, "new Map(Object.entries(stats))"}},
	},
	{
		Name: "sum/compensated", Section: "1.1", Methods: methods("fitness pick label brain squad pool save resume"),
		Cause: "a compensated sum, like that of Python's sum() since 3.12,",
		edits: []edit{
			declare(`function compensatedSum(terms) {
  let total = 0;
  let lost = 0;
  for (const term of terms) {
    const next = total + term;
    lost += Math.abs(total) >= Math.abs(term) ? total - next + term : term - next + total;
    total = next;
  }
  return total + lost;
}`),
			after("function sum(numbers) {", "return compensatedSum(numbers);"),
			{"Math.max(0, total)",
				"Math.max(0, compensatedSum(Array.from(weights, ([name, w]) => w * (stats.get(name) ?? 0))))"},
		},
	},
}

var breedMistakes = []Mistake{
	{
		Name: "breed/fused", Section: "1.1", Methods: whereBred,
		Cause: "fused multiply-add in blends and nudges",
		edits: []edit{
			fma,
			{blendedGene, "fma(ranked[b][id] - gene, stream.draw(), gene)"},
			{nudgedGene, "fma(2 * stream.draw() - 1, step, gene)"},
		},
	},
	{
		Name: "breed/ties-reversed", Section: "2.9", Methods: whereBred,
		Cause: "sorting by rising fitness and reversing, which reverses ties,",
		edits: []edit{{"|| a - b", "|| b - a"}},
	},
	{
		Name: "breed/unstable-sort", Section: "2.9", Methods: whereBred,
		Cause: "an unstable sort, like .NET's List.Sort,",
		// .NET's introsort, without the heapsort that only hostile input reaches.
		edits: []edit{
			declare(`function introsort(list, precedes, lo = 0, hi = list.length - 1) {
  const swap = (i, j) => { [list[i], list[j]] = [list[j], list[i]]; };
  const order = (i, j) => { if (precedes(list[j], list[i])) swap(i, j); };
  while (hi - lo >= 16) {
    const middle = lo + ((hi - lo) >> 1);
    order(lo, middle);
    order(lo, hi);
    order(middle, hi);
    const pivot = list[middle];
    swap(middle, hi - 1);
    let left = lo;
    let right = hi - 1;
    while (left < right) {
      do left++; while (precedes(list[left], pivot));
      do right--; while (precedes(pivot, list[right]));
      if (left < right) swap(left, right);
    }
    swap(left, hi - 1);
    introsort(list, precedes, left + 1, hi);
    hi = left - 1;
  }
  if (hi - lo === 2) {
    order(lo, hi - 1);
    order(lo, hi);
    order(hi - 1, hi);
  }
  for (let i = lo + 1; i <= hi; i++) {
    for (let j = i; j > lo && precedes(list[j], list[j - 1]); j--) swap(j, j - 1);
  }
  return list;
}`),
			after("function rank(items, fitnesses) {", `
  return introsort(items.map((_, i) => i), (a, b) => fitnesses[a] > fitnesses[b]).map((i) => items[i]);`),
		},
	},
	{
		Name: "breed/unsorted-genes", Section: "2.9", Methods: whereBred,
		Cause: "blending and nudging genes in the order given",
		edits: []edit{genomesAsGiven, genomesComparedSorted, before(endOfHashedIDs, ".sort()")},
	},
	{
		Name: "breed/nudged-parents", Section: "2.9", Methods: whereBred,
		Cause: "breeding from parents that were already nudged",
		edits: []edit{before("nudge(genome, breeding, stream)", "ranked[position] = ")},
	},
	{
		Name: "breed/cull-in-floats", Section: "2.9", Methods: whereBred,
		Cause: "culling n * (cullPercent / 100) in floating point",
		edits: []edit{{"(count * breeding.cullPercent) / 100", "count * (breeding.cullPercent / 100)"}},
	},
	{
		Name: "breed/zero-means-default", Section: "2.9", Methods: whereBred,
		Cause: "taking a cullPercent, rate or step of 0 to be missing",
		edits: []edit{
			after(".whole(0, 100)", " || DEFAULT_BREEDING.cullPercent"),
			after("defaults.rate).number(0, 1)", " || DEFAULT_BREEDING.rate"),
			after("defaults.step).number(0, 1)", " || DEFAULT_BREEDING.step"),
		},
	},
	{
		Name: "breed/two-sided-lerp", Section: "2.9", Methods: whereBred,
		Cause: "blending as A * (1 - t) + B * t",
		edits: []edit{{blendedGene, "((t) => gene * (1 - t) + ranked[b][id] * t)(stream.draw())"}},
	},
	{
		Name: "breed/lone-parent-draws", Section: "2.9", Methods: whereBred,
		Cause: "drawing for a second parent when there is only one",
		edits: []edit{after("let b = a;", "if (candidates === 1) stream.draw();")},
	},
	{
		Name: "breed/culled-parents", Section: "2.9", Methods: whereBred,
		Cause: "letting culled genomes be parents",
		edits: []edit{{"parents, survivors)", "parents, ranked.length)"}},
	},
	{
		Name: "breed/ids-counted", Section: "2.9", Methods: whereBred,
		Cause: "comparing only how many genes two genomes have",
		edits: []edit{
			{"join() !== Object.keys(first).join()", "length !== Object.keys(first).length"},
			{"ranked[b][id]", "(ranked[b][id] ?? 0)"},
		},
	},
}

var labelMistakes = []Mistake{
	{
		Name: "label/missing-is-zero", Section: "2.10", Methods: methods("label"),
		Cause: "counting a missing gene as 0",
		edits: []edit{{"]] ?? DEFAULT_GENE", "]] ?? 0"}},
	},
	{
		Name: "label/last-tie-wins", Section: "2.10", Methods: methods("label"),
		Cause: "letting the lower row win a tie",
		edits: []edit{{"distance < least", "distance <= least"}},
	},
	{
		Name: "preset/case-insensitive", Section: "2.10", Methods: methods("preset"),
		Cause: "looking a preset up without regard to case",
		edits: []edit{{`check("name", name`, `check("name", name.toLowerCase()`}},
	},
}
