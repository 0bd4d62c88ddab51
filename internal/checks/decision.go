package checks

func orderChecks() []Check {
	return []Check{
		{"order/no-teamwork", "2.5", "With no teamwork an order has strength 0.35.", "order", `{"teamwork":0}`, `{"strength":0.35}`},
	}
}
