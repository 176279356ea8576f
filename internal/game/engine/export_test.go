package engine

// Equal is the comparison by which days and rounds are skipped.
func (c *Character) Equal(d *Character) bool { return c.equal(d) }
