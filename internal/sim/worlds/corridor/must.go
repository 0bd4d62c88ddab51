package corridor

// must stops at an error from npc, which only a bug in this package can cause.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

// got returns the value of a call that cannot fail but for such a bug.
func got[T any](value T, err error) T {
	must(err)
	return value
}
