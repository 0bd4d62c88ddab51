package checks

import "slices"

func addGene(id, value string) string {
	return `"addGenes":[{"id":"` + id + `","value":` + value + `}]`
}

func removeGenes(ids ...string) string { return `"removeGenes":` + quotedList(ids...) }

// The draws of seed 1 are listed at breedChecks.
func poolGeneChecks() []Check {
	g := contract2("pool")
	const addOne = `"add":[{"b":0.5}]`
	plain := poolOf(`"cullPercent":50,"rate":0`)
	only := func(genome string) string { return members(member(1, withGenome(genome))) }

	g.trace("11.7", "loses-and-gains-a-gene", "After a patch removes one gene and adds another, children and newcomers have the new genes.",
		poolOf(`"parents":1,"rate":0`),
		stepOf(`"add":[{"caution":0.25,"zeal":1}]`),
		stepOf(removeGenes("zeal")+`,"child":true`,
			members(member(1, withGenome(`{"caution":0.25,"zeal":null}`)), member(2, withGenome(`{"caution":0.25,"zeal":null}`)))),
		stepOf(addGene("awe", "0.75")+`,"add":[{"caution":1,"awe":0}],"child":true`, members(
			member(1, withGenome(`{"awe":0.75}`)), member(2, withGenome(`{"awe":0.75}`)), member(3, withGenome(`{"awe":0}`)),
			member(4, withGenome(`{"caution":0.25,"awe":0.75,"zeal":null}`)))))
	g.trace("11.7", "added-gene-overwrites-nothing", "Adding a gene gives it only to members that lack it.", plain,
		stepOf(`"add":[{"b":0}]`),
		stepOf(`"addGenes":[{"id":"b","value":1},{"id":"constructor","value":0},{"id":"c","value":1},{"id":"c","value":0.5}]`,
			only(`{"b":0,"constructor":0,"c":1}`)))
	g.trace("11.7", "removing-an-absent-gene", "Removing a gene that no member has changes nothing, even if they have only one.", plain,
		stepOf(addOne), stepOf(removeGenes("toString", "B"), only(`{"b":0.5}`)))
	g.trace("11.7", "empty-pool-keeps-no-genes", "An empty pool takes both changes, and they leave no trace.", plain,
		stepOf(addGene("a", "1")+","+removeGenes("b"), members()), stepOf(addOne, only(`{"b":0.5,"a":null}`)))
	g.trace("11.7", "gene-changes-take-no-draw", "Adding or removing a gene takes no draw, and changes nothing but the genomes.", plain,
		stepOf(addFour),
		stepOf(addGene("c", "1"), `"generation":0`,
			members(member(1, `"stats":{"wins":1},"fitness":1,"parents":[],"born":0`), member(2), member(3), member(4))),
		stepOf(removeGenes("c")+`,"breed":true`,
			members(member(2), member(4), member(5, withGenome(firstChild)), member(6, withGenome(secondChild)))))
	// The nudges use the fifth draw and the seventh.
	g.trace("11.7", "added-gene-takes-its-place-in-id-order", "An added gene is bred in id order, like any other.",
		poolOf(`"rate":1,"step":0.25`), stepOf(addOne),
		stepOf(addGene("a", "0.5")+`,"child":true`,
			members("null", member(2, withGenome(`{"a":0.7341889491071925,"b":0.5564194303005934}`)))))
	g.trace("11.8", "genes-are-added-then-removed", "A step adds genes, then removes genes, and then does the rest.", plain,
		stepOf(addOne),
		stepOf(`"add":[{"a":0}],`+removeGenes("b")+","+addGene("a", "1"),
			members(member(1, withGenome(`{"a":1,"b":null}`)), member(2, withGenome(`{"a":0}`)))))

	const badGene = "Adding a gene is refused if its id is not a name or its value is not from 0 to 1, whoever would get it."
	afterAdding, whenEmpty := scenario(plain, stepOf(addOne), stepOf("%s")), scenario(plain, stepOf("%s"))
	g.refuseEach("11.7", badGene, afterAdding, append(outside("added-gene", addGene("a", "%s"), belowZero, aboveOne),
		variant{"added-gene-that-is-no-name", addGene("a b", "0")}, variant{"bad-value-for-a-present-gene", addGene("b", "2")}))
	g.refuseEach("11.7", badGene, whenEmpty, namedVariants{{"bad-gene-for-an-empty-pool", addGene("1a", "0")}})
	g.refuseEach("11.7", "Removing a gene is refused if its id is not a name, or is the members' only gene.", afterAdding, namedVariants{
		{"removed-gene-that-is-no-name", removeGenes("_a")},
		{"removing-the-only-gene", removeGenes("b")},
		{"removing-every-gene", addGene("a", "0") + "," + removeGenes("a", "b")},
	})
	g.refuseEach("11.7", "After a gene is added, a genome that lacks it is refused.", afterAdding,
		namedVariants{{"genome-without-an-added-gene", addGene("a", "0") + "," + addOne}})

	save, resume := contract2("save"), contract2("resume")
	const saysSteps = "The steps of save and resume may add and remove genes, and a pool's save stays at format 1."
	swap := stepOf(addGene("c", "1") + "," + removeGenes("a"))
	swapped := `{"save":{"format":1,"stream":1,"nextId":5,` + members(member(1, withGenome(`{"a":null,"b":0.25,"c":1}`)), "null", "null",
		"null") + `}}`
	save.check("11.8", "pool-with-changed-genes", saysSteps, scenario(`"of":"pool",`+plain, stepOf(addFour), swap), swapped)
	resume.check("11.8", "pool-changes-its-genes", saysSteps, scenario(`"of":"pool","save":`+poolSave.with(), swap), swapped)
	return slices.Concat(g.checks, save.checks, resume.checks)
}
