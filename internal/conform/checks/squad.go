package checks

import "fmt"

// squadOf is the setup of a squad with the given profiles.
func squadOf(profiles ...string) string { return `"profiles":` + list(profiles...) + `,` + game }

// recruit is a member who joins with the given leadership.
func recruit(id int, leadership string) string {
	return fmt.Sprintf(`{"id":%d,"genome":{"leadership":%s}}`, id, leadership)
}

func join(recruits ...string) string { return `"join":` + list(recruits...) }

// squadTick is a step of 0.25 seconds with any other fields.
func squadTick(fields string, want ...string) step {
	if fields != "" {
		fields += ","
	}
	return stepOf(fields+`"dt":0.25`, want...)
}

func leads(id int, order string) string { return fmt.Sprintf(`"leader":%d,"order":%q`, id, order) }

func members(each ...string) string { return `"members":` + list(each...) }

func living(id int, brain ...string) string {
	return fmt.Sprintf(`{"id":%d,"alive":true,"brain":%s}`, id, object(brain...))
}

func dead(id int, brain ...string) string {
	return fmt.Sprintf(`{"id":%d,"alive":false,"brain":%s}`, id, object(brain...))
}

// ordered is the order terms of a decision between two actions.
func ordered(a, b string) string {
	return `"decision":{"actions":[{"order":` + a + `},{"order":` + b + `}]}`
}

func squadChecks() []Check {
	g := group{method: "squad"}
	// A member picks a, unless it is ordered to b or its y reads above 0. An order has strength 0.675.
	squad := squadOf(profileOf(everyTick, actionA, rivalB))
	pair := join(recruit(1, "0.25"), recruit(2, "0.75"))
	const leaderSmellsY = `"scripts":[{"id":2,"readings":{"y":1}}]`

	g.trace("6.2", "leader-thinks-first",
		"The leader thinks first, with no order, and its intent is the others' order in the same tick.", squad,
		squadTick(pair+","+leaderSmellsY, leads(2, "b"),
			members(living(1, action("b"), ordered("0", "0.675"), events("+b")),
				living(2, action("b"), ordered("0", "0")))),
		squadTick("", leads(2, "a"),
			members(living(1, action("a"), ordered("0.675", "0")), living(2, ordered("0", "0")))))
	g.trace("6.2", "earliest-leads-on-a-tie",
		"The leader has the highest leadership, 0.5 if it lacks the gene, and is the earliest on a tie.", squad,
		squadTick(join(recruit(5, "0")), leads(5, "a")),
		squadTick(join(`{"id":9,"genome":{"chaos":0.5}}`, recruit(0, "0.5")), leads(9, "a"),
			members(living(5), living(9), living(0))),
		squadTick(join(recruit(2147483647, "0.75")), leads(2147483647, "a"),
			members("null", living(9, ordered("0.675", "0")), "null", "null")))
	g.trace("6.2", "command-overrides-the-leader",
		"A command is the order of every member, the leader too, until it is cleared.", squad,
		squadTick(pair+`,"command":"b"`, leads(2, "b"),
			members(living(1, ordered("0", "0.675")), living(2, ordered("0", "0.675")))),
		squadTick("", leads(2, "b")),
		squadTick(`"command":"flee"`, leads(2, "flee"), members(living(1, ordered("0", "0")), living(2, action("a")))),
		squadTick(`"command":""`, leads(2, "a")))
	g.trace("6.2", "no-leader-or-no-intent", "With no leader, or one with no intent, the only order is the command.",
		squadOf(profileOf(everyTick, `{"name":"a","gene":"chaos","gate":{"sensor":"x"}}`,
			`{"name":"b","gene":"chaos","gate":{"sensor":"x"}}`)),
		squadTick(`"command":"a"`, leads(-1, "a"), members()),
		squadTick(`"command":""`, leads(-1, ""), members()),
		squadTick(pair+`,"scripts":[{"id":1,"readings":{"x":1}},{"id":7}]`, leads(2, ""),
			members(living(1, action("a"), ordered("0", "0")), living(2, action(""), idle))))
	g.trace("6.2", "new-order-waits-for-a-decision", "A change of order brings no decision.",
		squadOf(profileOf(whenAsked, actionA, actionB)),
		squadTick(pair, leads(2, "a")),
		squadTick(`"command":"b"`, leads(2, "b"),
			members(living(1, action("a"), undecided), living(2, action("a"), undecided))))
	g.trace("6.1", "kill-halts-and-passes-the-lead",
		"A killed member is halted once, stays in the list, and neither thinks nor acts.", squad,
		squadTick(pair),
		squadTick(`"kill":[2]`, leads(1, "a"),
			members(living(1, ordered("0", "0"), events("a")),
				dead(2, action(""), idle, undecided, noReads, events("-a")))),
		squadTick(`"kill":[2,1]`, leads(-1, ""), members(dead(1, events("-a")), dead(2, noEvents))))
	g.trace("6.1", "leaving-frees-the-id",
		"A member that leaves is out of the list, and its id may join again at the end.", squad,
		squadTick(join(recruit(1, "0.75"), recruit(2, "0.5"), recruit(3, "0.5"))),
		squadTick(`"leave":[1]`, leads(2, "a"), members(living(2, events("a")), living(3, events("a")))),
		squadTick(join(recruit(1, "0.5")), leads(2, "a"), members(living(2), living(3), living(1, events("+a")))))
	g.trace("9.5", "joins-then-leaves-then-kills", "Within a step, joining comes before leaving and killing.", squad,
		squadTick(`"kill":[2],"leave":[1],`+pair, leads(-1, ""), members(dead(2, noEvents))))
	g.trace("6", "members-of-different-profiles",
		"Members may have different profiles, and an order goes by the action's name.",
		squadOf(profileOf(everyTick, actionB), profileOf(everyTick, actionA, actionB)),
		squadTick(join(recruit(3, "0.25"), recruit(4, "0.75")), leads(4, "b"),
			members(living(3, action("b"), ordered("0", "0.675")), living(4, `"decision":{"actions":[{}]}`))))
	g.trace("9.5", "members-have-their-own-salt-and-script", "Each member has its own salt and its own script.", squad,
		squadTick(`"scripts":[{"id":2,"results":{"a":"success"},"nan":["y"]}],`+
			join(`{"id":1,"genome":{"chaos":0.5}}`, `{"id":2,"genome":{"chaos":0.5},"salt":4294967295}`),
			members(living(1, drew("0.9370788400992751"), running, `"nanReadings":0`),
				living(2, drew("0.49048826307989657"), success, `"nanReadings":1`))))
	g.trace("6.2", "dt-at-either-end", "A dt is from 0 to 1e9.", squad, stepOf(`"dt":0`), stepOf(`"dt":1e9`))

	afterJoining := scenario(squad, squadTick(pair+`,"kill":[1]`), squadTick("%s"))
	g.refuseEach("6.1", "An id that is already in the list cannot join.", afterJoining,
		namedVariants{{"id-of-a-living-member", join(recruit(2, "0"))}, {"id-of-a-dead-member", join(recruit(1, "0"))}})
	g.refuseEach("6.1", "Leaving or killing an id that is not in the list is refused.", afterJoining,
		namedVariants{
			{"leaving-twice", `"leave":[2,2]`},
			{"killing-a-stranger", `"kill":[3]`},
			{"killing-one-that-left", `"kill":[2],"leave":[2]`},
		})
	g.refuseEach("6", "A member's id is whole, from 0 to 2147483647.",
		scenario(squad, squadTick(join(`{"id":%s,"genome":{"chaos":0.5}}`))),
		namedVariants{{"id-too-low", "-1"}, {"id-too-high", "2147483648"}})
	g.refuseEach("5.1", "A member's brain is made like any other.", afterJoining, namedVariants{
		{"unknown-gene", join(`{"id":3,"genome":{"zeal":0.5}}`)},
		{"salt-too-high", join(`{"id":3,"genome":{"chaos":0.5},"salt":` + pastUint32 + `}`)},
	})
	g.refuseEach("6.2", "A bad dt is refused even if nobody is alive.", scenario(squad, stepOf("%s")),
		outside("dt", `"dt":%s`, belowZero, above1e9))
	g.refuse("9.5", "unused-bad-profile", "Every profile is compiled, used or not.",
		scenario(squadOf(profileOf("", actionA), profileOf(""))))
	return g.checks
}
