package command

import (
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// Scenario is a file's lines. Their faults are found as they are played.
type Scenario struct {
	Name  string
	Steps []Step
}

// Step is a line that is not blank. A comment is one too, so that a transcript can show it.
type Step struct {
	Number int
	Text   string
}

func (s Step) IsComment() bool { return strings.HasPrefix(s.Text, "#") }

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func ReadScenario(name string, data []byte) (Scenario, error) {
	text, err := files.Text(data)
	if err != nil {
		return Scenario{}, usererror.Wrap(name+": ", err, "")
	}
	scenario := Scenario{Name: name}
	for i, line := range strings.Split(lineEnds.Replace(text), "\n") {
		if line = strings.TrimSpace(line); line != "" {
			scenario.Steps = append(scenario.Steps, Step{i + 1, line})
		}
	}
	return scenario, nil
}
