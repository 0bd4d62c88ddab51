package inspect

// Times returns the time of each frame.
func (p *Page) Times() []float64 { return p.times }
