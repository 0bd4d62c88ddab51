package property_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/property"
)

// Use port.Process or port.Module for a runtime of your own.
func ExampleLaw_Check() {
	runtime := port.Reference(port.Options{})
	defer runtime.Close()

	for _, law := range property.Laws() {
		if law.Section != "2.7" {
			continue
		}
		var violation *property.Violation
		switch err := law.Check(context.Background(), runtime, property.Options{Cases: 20}); {
		case errors.As(err, &violation):
			fmt.Printf("%s fails for %s: %v\n", law.Name, violation.Params, violation.Err)
		case err != nil:
			fmt.Println(err)
		default:
			fmt.Println(law.Name, "holds")
		}
	}
	// Output:
	// signal/stays-between-value-and-target holds
	// signal/contracts holds
	// signal/frame-rate-independent holds
	// signal/larger-tau-is-slower holds
}
