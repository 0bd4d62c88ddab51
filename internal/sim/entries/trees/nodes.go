package trees

import "github.com/gailab/gailab/gai/tree"

// is and not test a sensor that reads 0 or 1.
func is(flag string) tree.Node { return tree.Condition(tree.Test{Sensor: flag}) }

func not(flag string) tree.Node { return below(flag, 0.5) }

// above and below compare a sensor with a constant.
func above(sensor string, x float64) tree.Node { return over(sensor, tree.Const(x)) }

func below(sensor string, x float64) tree.Node { return under(sensor, tree.Const(x)) }

// over and under compare a sensor with a value that may itself be read from a sensor.
func over(sensor string, bound tree.Value) tree.Node {
	return tree.Condition(tree.Test{Sensor: sensor, Above: bound})
}

func under(sensor string, bound tree.Value) tree.Node {
	return tree.Condition(tree.Test{Sensor: sensor, Below: bound})
}

// until repeats work, and succeeds as soon as goal does. It fails if the work fails.
func until(goal, work tree.Node) tree.Node { return tree.ReactiveSelector(goal, tree.Forever(work)) }

// within gives work that long to finish, and fails if it does not.
func within(seconds float64, work tree.Node) tree.Node {
	return tree.Timeout(tree.Const(seconds), work)
}

// during repeats work for that long, or until it fails, and then succeeds.
func during(seconds float64, work tree.Node) tree.Node {
	return tree.Inverter(within(seconds, tree.Forever(work)))
}
