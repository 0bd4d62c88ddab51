package machines

import "github.com/gailab/gailab/gai/tree"

// A Condition is a transition's When.
type Condition = func(*Actor) bool

// A Reading is a number that an actor can know.
type Reading func(*Actor) float64

// Above holds while the reading is more than a level.
func (r Reading) Above(level float64) Condition {
	return func(a *Actor) bool { return r(a) > level }
}

// Below holds while the reading is less than a level.
func (r Reading) Below(level float64) Condition {
	return func(a *Actor) bool { return r(a) < level }
}

// Ended holds when the state's verb has just succeeded or failed.
func Ended(a *Actor) bool { return a.status == tree.Success || a.status == tree.Failure }

func failed(a *Actor) bool { return a.status == tree.Failure }

func always(*Actor) bool { return true }

// rank is a Reading by which the agents of a side can differ.
func rank(a *Actor) float64 { return a.rank }

// Not holds while a condition does not.
func Not(c Condition) Condition { return func(a *Actor) bool { return !c(a) } }

// All holds while every condition does. It reads no further than it must.
func All(conditions ...Condition) Condition {
	return func(a *Actor) bool {
		for _, c := range conditions {
			if !c(a) {
				return false
			}
		}
		return true
	}
}

// Any holds while some condition does. It reads no further than it must.
func Any(conditions ...Condition) Condition {
	return func(a *Actor) bool {
		for _, c := range conditions {
			if c(a) {
				return true
			}
		}
		return false
	}
}
