package trials

import (
	"fmt"
	"runtime/debug"
	"strings"
)

// Recover, when deferred, turns a panic in a user's code into an error. The error says what panicked, and has the stack.
func Recover(err *error, format string, args ...any) {
	cause := recover()
	if cause == nil {
		return
	}
	// The frames above the panic are this function's own.
	stack := string(debug.Stack())
	if _, below, found := strings.Cut(stack, "\npanic("); found {
		stack = "panic(" + below
	}
	*err = fmt.Errorf("%s panicked: %v\n%s", fmt.Sprintf(format, args...), cause, strings.TrimSpace(stack))
}
