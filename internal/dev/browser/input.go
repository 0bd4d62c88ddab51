//go:build browser

package browser

import (
	"math"
	"strings"
)

// Keys that have no character, for [Page.Press]. They can be joined to each other and to text.
const (
	Backspace  = "\ue003"
	Tab        = "\ue004"
	Enter      = "\ue006"
	Escape     = "\ue00c"
	PageUp     = "\ue00e"
	PageDown   = "\ue00f"
	End        = "\ue010"
	Home       = "\ue011"
	ArrowLeft  = "\ue012"
	ArrowUp    = "\ue013"
	ArrowRight = "\ue014"
	ArrowDown  = "\ue015"
	Delete     = "\ue017"
)

// Modifiers, each of which is held down for the key that follows it: Control + "z".
const (
	Shift   = "\ue008"
	Control = "\ue009"
	Alt     = "\ue00a"
)

// A Box is a rectangle, in CSS pixels from the window's top left corner.
type Box struct{ X, Y, Width, Height float64 }

// Box returns where an element is. It does not scroll.
func (p *Page) Box(selector string) Box {
	p.t.Helper()
	return Eval[Box](p, element(selector)+".getBoundingClientRect()")
}

// Reveal scrolls an element to the middle of the window, unless its centre can be clicked already, and returns where it is.
// It fails the test if the element is hidden or covered.
func (p *Page) Reveal(selector string) Box {
	p.t.Helper()
	const reveal = `((target) => {
		const box = () => target.getClientRects()[0] ?? new DOMRect(-1, -1);
		const top = () => document.elementFromPoint(box().x + box().width / 2, box().y + box().height / 2);
		for (const block of ["center", "end", "start"]) {
			if (!target.contains(top())) target.scrollIntoView({ block, inline: "center", behavior: "instant" });
		}
		if (!target.contains(top())) throw new Error("it is hidden, or covered by " + top()?.cloneNode().outerHTML);
		return box();
	})`
	remote := reveal + "(" + element(selector) + ")"
	if _, err := p.session.evaluate(p.window, remote); err != nil {
		p.t.Fatalf("%s: %v", selector, err)
	}
	return Eval[Box](p, remote)
}

// Click reveals an element, and clicks its centre with the mouse.
func (p *Page) Click(selector string) {
	p.t.Helper()
	box := p.Reveal(selector)
	p.ClickAt(box.X+box.Width/2, box.Y+box.Height/2)
}

// ClickAt clicks a point of the window.
func (p *Page) ClickAt(x, y float64) {
	p.t.Helper()
	p.mouse(moveTo(x, y), buttonDown, buttonUp)
}

// MoveTo puts the mouse over a point of the window.
func (p *Page) MoveTo(x, y float64) {
	p.t.Helper()
	p.mouse(moveTo(x, y))
}

// Drag presses the mouse button at one point of the window, and lets go at another.
func (p *Page) Drag(fromX, fromY, toX, toY float64) {
	p.t.Helper()
	p.mouse(moveTo(fromX, fromY), buttonDown, moveTo((fromX+toX)/2, (fromY+toY)/2), moveTo(toX, toY), buttonUp)
}

// Wheel turns the mouse wheel over a point of the window. Positive pixels scroll down.
func (p *Page) Wheel(x, y float64, pixels int) {
	p.t.Helper()
	p.perform("wheel", []object{{"type": "scroll", "x": math.Round(x), "y": math.Round(y), "deltaX": 0, "deltaY": pixels}})
	p.settle()
}

var buttonDown, buttonUp = object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0}

func moveTo(x, y float64) object {
	return object{"type": "pointerMove", "x": math.Round(x), "y": math.Round(y)}
}

func (p *Page) mouse(actions ...object) {
	p.t.Helper()
	p.perform("pointer", actions)
}

// Press gives an element the focus, and presses keys one after another. With no selector, the focus stays where it is.
func (p *Page) Press(selector, keys string) {
	p.t.Helper()
	if selector != "" && !Eval[bool](p, "((target) => (target.focus(), target === document.activeElement))("+element(selector)+")") {
		p.t.Fatalf("%s cannot take the focus", selector)
	}
	var actions, releases []object
	for _, key := range strings.Split(strings.ReplaceAll(keys, "\n", Enter), "") {
		actions = append(actions, object{"type": "keyDown", "value": key})
		releases = append(releases, object{"type": "keyUp", "value": key})
		if !strings.Contains(Shift+Control+Alt, key) {
			actions, releases = append(actions, releases...), nil
		}
	}
	p.perform("key", append(actions, releases...))
}

// Type types over all that a field holds. End the text with [Enter] or [Tab] to commit it.
func (p *Page) Type(selector, text string) {
	p.t.Helper()
	if text == "" {
		text = Backspace
	}
	p.Press(selector, Control+"a"+text)
}

func (p *Page) perform(device string, actions []object) {
	p.t.Helper()
	p.command("input.performActions", object{"actions": []object{{"type": device, "id": device, "actions": actions}}}, nil)
}

// ChooseFile gives a file to an <input type="file">, which may be hidden.
func (p *Page) ChooseFile(selector, path string) {
	p.t.Helper()
	input, err := p.session.evaluate(p.window, element(selector))
	if err != nil {
		p.t.Fatalf("%s: %v", selector, err)
	}
	p.command("input.setFiles", object{"element": object{"sharedId": input.SharedID}, "files": []string{path}}, nil)
}
