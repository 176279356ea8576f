package command

var tableVerbs = []*Verb{}
