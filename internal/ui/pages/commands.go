package pages

import (
	"encoding/json"
	"io"
	"slices"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// Command is the body of a request to run one.
type Command struct {
	Line  string        `json:"line" doc:"One command, as typed after recoup in a terminal" example:"damage Aria 5"`
	File  *files.Upload `json:"file,omitempty" doc:"A file that the line may name"`
	Files files.Uploads `json:"files,omitempty" doc:"More such files, each with a name of its own"`
}

// pageCommand may come as words, which spares a form from quoting. They follow the line's own.
type pageCommand struct {
	Command
	Words []string `json:"words"`
	// Blow is the text of a row's box, or nil.
	Blow *string `json:"blow"`
	// Typed is true of a line from the command bar, whose user can follow advice about flags.
	Typed bool `json:"typed"`
	// OnlyAt, if not "", holds the command back unless that is still the game's stamp.
	OnlyAt string `json:"only_at"`
}

func (v *Request) Decode(body any) error {
	data, err := io.ReadAll(v.Body)
	if err != nil {
		return err
	}
	if json.Unmarshal(data, body) != nil {
		return usererror.New(usererror.Usage,
			`the body is not a command in JSON: send {"line": "damage Aria 5"}, with any file's content in base64`)
	}
	return nil
}

func (v *Request) Play(given Command, more []string) (command.Line, dispatch.Reply, error) {
	key := v.Header.Get("Idempotency-Key")
	if len(key) > limits.KeyBytes {
		return command.Line{}, nil,
			usererror.New(usererror.TooLarge, "the Idempotency-Key is too long: the limit is %d bytes", limits.KeyBytes)
	}
	line, err := v.parse(given, more)
	if err != nil {
		return line, nil, err
	}
	reply, err := v.Server.Run(v, line, key)
	return line, reply, err
}

// parse also takes the command's file as the request's upload.
func (v *Request) parse(given Command, more []string) (command.Line, error) {
	if given.File != nil {
		v.Upload = *given.File
	}
	if v.MoreUploads = given.Files; len(given.Files) > limits.ImportedFiles {
		return command.Line{}, usererror.New(usererror.TooLarge, "that is too many files: the limit is %d at a time", limits.ImportedFiles)
	}
	if all := v.Files(); len(slices.Compact(slices.Sorted(slices.Values(lists.Map(all,
		func(file files.Upload) string { return file.Name }))))) < len(all) {
		return command.Line{}, usererror.New(usererror.Usage, "two of the files have the same name: give each its own")
	}
	words, err := command.Words(given.Line)
	if err != nil {
		return command.Line{}, err
	}
	return command.ParseWords(append(words, more...))
}

// Files are all that the request's commands can name.
func (v *Request) Files() files.Uploads {
	if v.Upload.Name == "" {
		return v.MoreUploads
	}
	return append(files.Uploads{v.Upload}, v.MoreUploads...)
}

// withNamesQuoted spares the GM the quotes round a name of several words. What is wrong with a line is left for Play to tell.
func (v *Request) withNamesQuoted(line string) string {
	table, err := v.Table()
	if err != nil || !v.IsGM() {
		return line
	}
	return command.QuoteNames(line, table.Names())
}
