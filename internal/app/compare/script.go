package compare

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// script is the lines of a scenario that change a campaign, in parts that each start with new.
// Its checks are left out, since they hold under its own ruleset alone. So are the lines that it undoes.
type script struct {
	parts [][]step
	lines int
	// undone holds the lines that a redo would put back.
	undone []step
	// files is where the scenario's own file names lead.
	files files.Source
}

type step struct {
	command.Line
	number int
}

func (q *question) readScript() (script, error) {
	data, err := q.Files.Read(q.scenario)
	if err != nil {
		return script{}, err
	}
	read, err := command.ReadScenario(q.scenario, data)
	if err != nil {
		return script{}, err
	}
	if need := len(read.Steps) * len(q.entrants); need > limits.ComparedLines {
		return script{}, usererror.New(usererror.TooLarge,
			"%d lines under %d rulesets are %d to play, and the limit is %d: shorten the scenario, or compare fewer",
			len(read.Steps), len(q.entrants), need, limits.ComparedLines)
	}
	s := script{files: q.Files}
	if folder, onDisk := q.Files.(files.Folder); onDisk {
		s.files = files.Folder(filepath.Dir(folder.Path(q.scenario)))
	}
	for _, each := range read.Steps {
		if err := s.add(each); err != nil {
			return script{}, usererror.New(usererror.Refused, "%s:%d: %v", q.scenario, each.Number, err)
		}
	}
	if s.lines = len(slices.Concat(s.parts...)); s.lines == 0 {
		return script{}, usererror.New(usererror.Invalid, "%s has no commands to play: add characters, and let time pass",
			usererror.Quote(q.scenario))
	}
	s.parts = slices.DeleteFunc(s.parts, func(part []step) bool { return len(part) == 0 })
	return s, nil
}

func (s *script) add(each command.Step) error {
	words, err := command.WordsBeforeComment(each.Text)
	if err != nil || len(words) == 0 || strings.EqualFold(words[0], "expect") || strings.EqualFold(words[0], "refused") {
		return err
	}
	line, err := command.ParseWords(words)
	if err != nil || !line.Changes() || line.DryRun() {
		return err
	}
	kind := line.Verb.Kind
	if kind == command.Starts || len(s.parts) == 0 {
		s.parts = append(s.parts, nil)
	}
	part := &s.parts[len(s.parts)-1]
	switch last := len(*part) - 1; {
	case kind == command.Undoes && last >= 0 && (*part)[last].IsAction():
		*part, s.undone = (*part)[:last], append(s.undone, (*part)[last])
	case kind == command.Redoes && len(s.undone) > 0:
		*part, s.undone = append(*part, s.undone[len(s.undone)-1]), s.undone[:len(s.undone)-1]
	default:
		*part, s.undone = append(*part, step{line, each.Number}), nil
	}
	return nil
}
