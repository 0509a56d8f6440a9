package shapes

const Pattern = `a\ "raw"
// line`

type Circle struct {
	Radius float64
}

func (c Circle) Circle(scale, offset float64) rune {
	mark := '"' // a quote
	return mark
}

func Map[T any](items []T) {
}
