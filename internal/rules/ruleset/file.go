package ruleset

// alone reads a file without those that it extends, as far as it can be read.
func (f File) alone() *table {
	var ignored Problems
	document := parseDocument(f, &ignored, false)
	if document == nil {
		document = &node{}
	}
	return &table{node: document, problems: &ignored}
}

// Extends names the ruleset that the file builds on, or is "".
func (f File) Extends() string { return f.alone().text("extends") }

// Options are those that the file declares outside its versions.
func (f File) Options() []*Option {
	return readEach(f.alone().collection("option", formulaName), readOption)
}
