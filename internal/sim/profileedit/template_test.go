package profileedit

import (
	"testing"
)

func TestATemplateGivesWhatApplyDoes(t *testing.T) {
	text := []byte(`{"temperature": 1, "name": "blank 0", "actions": [{"name": "a", "bias": {"curve": [[0, 1], [2, 3]]}}]}`)
	paths, numbers := []string{"temperature", "actions.a.smell", "actions.a.bias.curve.1.1"}, []float64{1e-9, 0.25, -3e8}
	var edits []Edit
	for i, path := range paths {
		edits = append(edits, Set(path, numbers[i]))
	}
	want, _ := Apply(text, edits...)
	template, err := NewTemplate(text, paths)
	if err != nil {
		t.Fatal(err)
	}
	if got := template.Fill(numbers); string(got) != string(want) {
		t.Errorf("got %s, want %s", got, want)
	}
}
