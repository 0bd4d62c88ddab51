package checks

import "fmt"

// poolOf is the setup of a pool with seed 1, whose fitness is the stat "wins".
func poolOf(settings string) string { return `"seed":1,"weights":{"wins":1},` + settings }

// addFour fills a pool whose ranks are then the ids 2, 4, 3 and 1.
const addFour = `"add":[` + worst + `,` + best + `,` + third + `,` + second + `],"record":[{"id":1,"stats":{"wins":1}},
	{"id":2,"stats":{"wins":4}},{"id":3,"stats":{"wins":2}},{"id":4,"stats":{"wins":3}}]`

func member(id int, fields ...string) string {
	return object(append([]string{fmt.Sprintf(`"id":%d`, id)}, fields...)...)
}

func withGenome(genome string) string { return `"genome":` + genome }

// The draws of seed 1 are listed at breedChecks.
func poolChecks() []Check {
	g := group{method: "pool"}
	const (
		plain   = `"seed":1,"weights":{"wins":1}`
		addOne  = `"add":[{"a":0.5}]`
		founder = `"parents":[],"born":0`
		noStats = `"stats":{"wins":null},"fitness":0`
	)
	g.trace("7", "add-and-record", "Recording adds to a member's stats, and its fitness follows from the weights.",
		`"seed":0,"weights":{"wins":2,"constructor":-1}`,
		stepOf("", `"generation":0`, members()),
		stepOf(addOne, members(member(1, withGenome(`{"a":0.5}`), noStats, founder))),
		stepOf(`"record":[{"id":1,"stats":{"wins":1,"toString":7}},{"id":1,"stats":{"wins":0.5}}]`,
			members(member(1, `"stats":{"wins":1.5,"toString":7},"fitness":3`))),
		stepOf(`"record":[{"id":1,"stats":{"constructor":4}}]`,
			members(member(1, `"stats":{"constructor":4},"fitness":0`))))
	g.trace("7", "ids-are-never-reused", "No id is used twice, and an emptied pool takes genomes of other genes.",
		plain,
		stepOf(`"remove":[2],"add":[{"a":0},{"a":1},{"a":0},{"a":1}]`, members(member(1), member(3), member(4))),
		stepOf(`"remove":[4,1,3]`, members()),
		stepOf(`"add":[{"b":1}]`, members(member(5, withGenome(`{"b":1}`)))))
	// The second breed ranks by list order, as all stats are gone, and goes on with the 15th draw.
	g.trace("7", "breeds-generations-from-one-stream",
		"Breeding keeps survivors' ids, makes each child a new member, and empties all stats.",
		poolOf(`"cullPercent":50,"rate":0`),
		stepOf(`"breed":true,`+addFour, `"generation":1`, members(
			member(2, withGenome(best), noStats, founder), member(4, withGenome(second), noStats, founder),
			member(5, withGenome(firstChild), noStats, `"parents":[4,2],"born":1`),
			member(6, withGenome(secondChild), noStats, `"parents":[2,4],"born":1`))),
		stepOf(`"breed":true`, `"generation":2`, members(member(2), member(4),
			member(7, withGenome(`{"a":0.7040355129283853,"b":0.8835540129803121}`), `"parents":[2,4],"born":2`),
			member(8, withGenome(`{"a":0.5572131299995817,"b":0.8993421078193933}`), `"parents":[2,4],"born":2`))),
		stepOf(`"add":[`+best+`],"child":false,"breed":false`, `"generation":2`,
			members(member(2), member(4), member(7), member(8), member(9, `"parents":[],"born":2`))))
	g.trace("7", "nudged-survivor-keeps-its-id", "A survivor keeps its id, parents and born, even if nudged.",
		poolOf(`"cullPercent":0,"rate":1,"step":0.25`),
		stepOf(addFour+`,"breed":true`, members(member(2, withGenome(best)),
			member(4, withGenome(`{"a":0.001367860590107739,"b":1}`), founder), member(3), member(1))))
	// k is 4, as culling plays no part. The draws 0.6271 and 0.0027 choose ranks 2 and 0.
	g.trace("7", "child-leaves-the-list-alone",
		"Child ranks the members without changing the list, and appends one nudged child.",
		poolOf(`"cullPercent":100,"rate":1,"step":0.25`),
		stepOf(addFour+`,"child":true`, `"generation":0`, members(
			member(1, `"fitness":1`), member(2, `"fitness":4`), member(3), member(4, withGenome(second)),
			member(5, withGenome(`{"a":0.6542752714594826,"b":0.6151088287006132}`), noStats,
				`"parents":[3,2],"born":0`))))
	g.trace("7", "only-parent-is-listed-twice",
		"A child's parents are the ids of ranks a and b, even when they are the same.",
		poolOf(`"parents":1,"rate":0`),
		stepOf(addFour+`,"child":true`,
			members("null", "null", "null", "null", member(5, withGenome(best), `"parents":[2,2]`))))
	g.trace("9.5", "child-comes-before-breed", "Within a step, the child is made before the generation is bred.",
		poolOf(`"cullPercent":0,"rate":0,"step":0`),
		stepOf(`"breed":true,"child":true,`+addOne, `"generation":1`,
			members(member(1), member(2, `"parents":[1,1],"born":0`))))
	g.trace("7", "numbers-at-the-ends-of-their-ranges",
		"Weights reach 1e9 in size, parents 1e9, and totals 1e12 in size.",
		`"seed":4294967295,"weights":{"up":1e9,"down":-1e9},"parents":1e9,"step":1`,
		stepOf(addOne+`,"record":[{"id":1,"stats":{"up":1e12,"down":-1e12}}]`, members(member(1, `"fitness":2e21`))))

	g.refuseEach("7", "A setting out of range is refused.", scenario(poolOf("%s")),
		append(badSettings(), variant{"parents-too-high", `"parents":1000000001`}))
	g.refuseEach("7", "A seed is a uint32.", scenario(`%s,"weights":{}`),
		outside("seed", `"seed":%s`, "-1", pastUint32))
	g.refuseEach("7", "Weights are names, each with a number from -1e9 to 1e9.", scenario(`"seed":1,"weights":{%s}`),
		append(outside("weight", `"wins":%s`, "-"+above1e9, above1e9), variant{"weight-that-is-no-name", `"a b":1`}))
	g.refuseEach("7", "Child and breed are refused if the pool is empty.", scenario(plain, stepOf("%s")),
		namedVariants{{"child-of-nobody", `"child":true`}, {"breeding-nobody", `"breed":true`}})
	afterAdding := scenario(plain, stepOf(addOne), stepOf("%s"))
	g.refuseEach("7", "A bad genome is refused, and so is one whose ids differ from the members'.", afterAdding,
		namedVariants{{"bad-genome", `"add":[{"a":2}]`}, {"other-ids", `"add":[{"b":0.5}]`}})
	g.refuseEach("7", "Recording or removing an id that is not in the list is refused.", afterAdding,
		namedVariants{{"recording-a-stranger", `"record":[{"id":2,"stats":{}}]`}, {"removing-twice", `"remove":[1,1]`}})
	g.refuseEach("7", "A record is refused if a key is not a name, or a total would not be from -1e12 to 1e12.",
		afterAdding, namedVariants{
			{"stat-that-is-no-name", `"record":[{"id":1,"stats":{"_a":1}}]`},
			{"total-too-low", `"record":[{"id":1,"stats":{"s":-1e12}},{"id":1,"stats":{"s":-1}}]`},
			{"total-too-high", `"record":[{"id":1,"stats":{"s":1e12}},{"id":1,"stats":{"s":1}}]`},
		})
	return g.checks
}
