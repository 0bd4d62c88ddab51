package wire

import (
	"context"
	"encoding/json"
)

// The versions of the specification.
const (
	// Contract is the overview's system. A port follows it until a hello asks for more.
	Contract = 1
	// LatestContract adds section 11.
	LatestContract = 2
)

// Hello returns the params of a hello that asks for a contract.
func Hello(contract int) json.RawMessage { return Encode(Object{"contract": float64(contract)}) }

// NamedContract returns the contract in the params or the result of a hello. One that names none means the first.
func NamedContract(hello json.RawMessage) int {
	fields, _ := Decode(hello)
	return int(min(max(At[float64](fields, "contract"), Contract), 1<<30))
}

type contractKey struct{}

// WithContract returns a context for requests that are made under a contract.
func WithContract(ctx context.Context, contract int) context.Context {
	return context.WithValue(ctx, contractKey{}, contract)
}

// ContractOf returns the contract that WithContract set, or 0.
func ContractOf(ctx context.Context) int {
	contract, _ := ctx.Value(contractKey{}).(int)
	return contract
}
