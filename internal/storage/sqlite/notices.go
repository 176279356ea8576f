package sqlite

// Told reports whether the GM has been given a notice.
func (t *Tx) Told(name string) (told bool, err error) {
	err = t.row("SELECT EXISTS (SELECT 1 FROM notice WHERE name = ?)", name).Scan(&told)
	return told, err
}

func (t *Tx) SetTold(name string) error {
	return t.exec("INSERT OR IGNORE INTO notice VALUES (?)", name)
}
